// What a pipeline does to a call and its reply.
export { findIssues } from "../arguments/validate.ts";
export { conditionProblem, findMismatches } from "../conditions/check.ts";
export { evaluateCondition } from "../conditions/evaluate.ts";
export { hasKeptText, parseKeepingText, setUnparsedData, stringifyFields } from "../json-text.ts";
export { isLongSecret } from "../mask.ts";
export { cachedView, memoizeByObject } from "../memoize.ts";
export { CHECK_FIRST, refusal, withWarning } from "../outcomes.ts";
export {
  checkPinned,
  conceal,
  concealedArguments,
  credentialVariables,
  pinnedSecrets,
  pinnedVariables,
  reveal,
  wholeInput,
} from "../pins.ts";
export {
  isReference,
  mapReferences,
  parseReference,
  type Reference,
  referencesIn,
  resolveReferences,
} from "../references.ts";
export { checkReply, reportedError } from "../replies/check-reply.ts";
export { cutReply, MAX_REPLY_BYTES, type Truncated } from "../replies/cut.ts";
export { isErrorText, isErrorXml } from "../replies/error-text.ts";
export { outputMismatch, sampledMismatch } from "../replies/mismatch.ts";
export { invalidSelect, selectFrom } from "../replies/select.ts";
export { shorten } from "../replies/shorten.ts";
export { shareRuns } from "../shared-runs.ts";
export { jsonBytes, jsonSizer, passedLimit } from "../sizes.ts";
export { isTask, type Step, type Task } from "../steps-binding.ts";
export { mapSubschemas } from "../subschemas.ts";
export { tryBriefly, withTimeLimit } from "../time-limit.ts";
export { withoutChecks } from "../unchecked.ts";
export { isUpload, type Upload } from "../upload.ts";
