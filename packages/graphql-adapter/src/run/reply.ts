// GraphQL reports failures with status 200, so the body decides what came of a call.
import { failure, isRecord, valueAt } from "@toolrail/error-shape";
import type { Outcome, Reply } from "@toolrail/schema-core";
import { CHECK_FIRST, shorten, withWarning } from "@toolrail/schema-core/calls";
import { type GraphqlBinding, type GraphqlTool, isErrorsField, isSuccessField } from "../binding.ts";

const RATE_LIMITED = /throttled|rate[ _-]?limit/i;
const NOT_FOUND = /not[ _-]?found/i;
const SERVER_ERROR = /internal|unexpected|timed?[ _-]?out|went wrong/i;
/** The codes with which servers turn a request down before they act on it. */
const REFUSAL_CODE =
  /^(bad_user_input|(graphql_)?(validation|parse)[_-]failed|unauthenticated|unauthorized|forbidden|access[_-]denied|not[_-]found|throttled|rate_?limited)$/i;
const FIX_CAUSE = "Deal with the cause that upstream gives, then call again.";

const codeOf = (error: unknown) => String(valueAt(error, ["extensions", "code"]) ?? valueAt(error, ["type"]) ?? "");
const depthOf = (error: unknown) => [valueAt(error, ["path"]) ?? []].flat().length;
const says = (pattern: RegExp) => (error: unknown) => pattern.test(`${codeOf(error)} ${valueAt(error, ["message"])}`);

/** Turns a reply with a good HTTP status into the tool's result, a partial result or a failure. */
export function readReply(
  { binding, effect, input, fails_when }: GraphqlTool,
  { version: _, ...reply }: Reply,
): Outcome {
  const { data: body, status } = reply;
  const isWrite = binding.operation === "mutation" && effect !== "read";
  const errors = [valueAt(body, ["errors"]) ?? []].flat();
  const root = valueAt(body, ["data"]);
  if (errors.length === 0 && !isRecord(root)) {
    const message = `The API answered ${status}, but not with a GraphQL result`;
    const details = { status, upstream: shorten(body) };
    return isWrite ? uncertain(message, details) : refused(message, "Ask a person to check base_url.", details);
  }

  const data = valueAt(root, binding.result) ?? null;
  const results = binding.result.length > 0 ? [data] : Object.values(root ?? {});
  if (errors.length > 0 && results.every((result) => result === null))
    return fromErrors(errors, root !== undefined, isWrite, status);
  if (!isWrite && input.required?.length && typeof binding.request !== "string") {
    // As with REST, looking up something that does not exist is an error. Undo relies on that to see a deletion.
    const { steps, selection } = binding.request;
    const lookup = binding.result.slice(0, steps.findLastIndex((step) => step.arguments.length > 0) + 1);
    if (selection && valueAt(root, lookup) == null) return notFound();
  }

  const refusals =
    isWrite && fails_when === undefined ? results.filter((each) => isRefusal(each, binding.request)) : [];
  if (refusals.length === results.length && errors.length === 0 && refusals.length > 0 && !refusals.some(listsResults))
    return refused("The API refused the mutation", FIX_CAUSE, { status, upstream: shorten(data) });
  if (errors.length === 0 && refusals.length === 0) return { ...reply, data };
  const advice = isWrite
    ? "Only part of the write may have happened. Read the reply, and do not send the whole write again."
    : "The data may be incomplete.";
  const quoted = JSON.stringify(shorten(errors.length > 0 ? errors : refusals));
  return withWarning({ ...reply, data, partial: true }, `${advice} The API reported, in its own words: ${quoted}`);
}

function fromErrors(errors: unknown[], hasStarted: boolean, isWrite: boolean, status: number): Outcome {
  const details = { status, upstream: shorten({ errors }) };
  const message = "The API answered with errors and no result";
  // A reply with no `data` at all says that execution never began.
  const isRefused = (error: unknown) =>
    (REFUSAL_CODE.test(codeOf(error)) && depthOf(error) <= 1) || (!hasStarted && !says(SERVER_ERROR)(error));
  if (isWrite && !errors.every(isRefused)) return uncertain(message, details);
  if (errors.every(says(RATE_LIMITED))) {
    const limited = failure("RATE_LIMITED", "The API reports too many requests", "Wait, then call again.", details);
    return { ...limited, delivery: "refused" };
  }
  const isMissing = !isWrite && hasStarted && errors.every((error) => says(NOT_FOUND)(error) && depthOf(error) <= 1);
  return isMissing ? notFound(details.upstream) : refused(message, FIX_CAUSE, details);
}

/** Whether a mutation's payload says no. In an object with an id, such as a job, `errors` and `success` are ordinary data. */
function isRefusal(payload: unknown, request: GraphqlBinding["request"]): boolean {
  if (!isRecord(payload)) return false;
  const isPayload = typeof request !== "string" && request.is_payload;
  const isStored = !isPayload && ["id", "_id", "uuid", "nodeId"].some((name) => payload[name] != null);
  // A generated operation always selects __typename if the result can be one of several types.
  const isOneOfSeveral = typeof request === "string" ? !isStored : request.always?.startsWith("__typename");
  if (isOneOfSeveral && /Error$/.test(String(payload.__typename))) return true;
  return Object.entries(payload).some(
    ([name, value]) =>
      (isErrorsField(name) && Array.isArray(value) && value.length > 0 && !(isStored && name === "errors")) ||
      (isSuccessField(name) && value === false && !isStored),
  );
}

/** A bulk mutation can list what it has done beside what it has refused. */
const listsResults = (payload: unknown) =>
  Object.entries(payload ?? {}).some(
    ([name, value]) => !isErrorsField(name) && Array.isArray(value) && value.some(isRecord),
  );

function refused(message: string, nextStep: string, details: object): Outcome {
  return { ...failure("UPSTREAM_ERROR", message, nextStep, { ...details }), delivery: "refused" };
}

function notFound(upstream?: unknown): Outcome {
  const details = { status: 404, ...(upstream !== undefined && { upstream }) };
  return refused(
    "The API found nothing for these arguments",
    "Check the ids and names with a list or a search.",
    details,
  );
}

function uncertain(message: string, details: object): Outcome {
  const text = `${message}. Some or all of the write may have happened`;
  return { ...failure("UPSTREAM_ERROR", text, CHECK_FIRST, { ...details, safe_to_retry: false }), delivery: "unknown" };
}
