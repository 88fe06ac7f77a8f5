import { isRecord } from "@toolrail/error-shape";
import { plain, wordSet } from "../words.ts";
import { hasData, hasIdentity, isWrapping } from "./emptiness.ts";

/** Longer than this, text that starts like an error is more likely a log or a document. */
const LONGEST_ERROR = 300;

const ERROR_TEXT =
  /^(?:(?:fatal |internal |unexpected )?(?:error|exception)(?::|\s\d{3}\b|\.?$)|[45]\d\d:? [a-z]+ ?(?:found|error|request|gateway|unavailable)|(?:40[13] )?(?:unauthori[sz]ed|forbidden)\b|internal server error|bad (?:request|gateway|credentials)|service (?:temporarily )?unavailable|(?:\w+ )?not found\.?$|(?:access|permission) denied|(?:invalid|missing|expired) (?:api[ _-]?key|(?:access )?token|credentials)|(?:authentication|login) (?:required|failed)|please (?:log|sign) ?in|(?:api )?rate limit exceeded|too many requests|something went wrong|an? (?:\w+ )?error (?:has )?occurred|notok$)/i;
const STACK_TRACE = /^(?:Traceback \(most recent call last\)|[\w.]{0,100}(?:Error|Exception)\b.{0,300}\r?\n\s+at )/;

const ERROR_FIELD = /^(?:err|errors?|error(?:code|message|msg|description|type)|errmsg|errcode|exception|fault)$/;
const EXPLAINING = wordSet(
  "detail details title description reason path instance documentationurl hint help stack trace",
);

/** Whether plain text is an error message. */
export function isErrorText(text: string): boolean {
  const start = text.trim();
  return (start.length <= LONGEST_ERROR && ERROR_TEXT.test(start)) || STACK_TRACE.test(start);
}

/** Whether JSON reports a failure of the request. A record of something that failed, such as a job, is data. */
export function isErrorBody(value: unknown): boolean {
  if (Array.isArray(value)) {
    const [only] = value;
    return value.length === 1 && isRecord(only) && Object.keys(only).map(plain).some(isErrorName) && isErrorBody(only);
  }
  if (!isRecord(value)) return false;
  const fields = new Map(Object.entries(value).map(([key, held]) => [plain(key), held]));
  const payload = [...fields].filter(
    ([name, held]) => !isWrapping(name) && !isErrorName(name) && !EXPLAINING.has(name) && hasData(held),
  );
  const isDenied = fields.get("ok") === false || fields.get("success") === false;
  const hasError = [...fields].some(([name, held]) => isErrorName(name) && isError(name, held));

  if (fields.has("jsonrpc")) return hasError;
  if (payload.length === 0) return isDenied || hasError || saysFailure(fields);
  if (hasIdentity(value)) return false;
  const [[, inner] = []] = payload;
  const isWrapped = payload.length === 1 && (isRecord(inner) ? isErrorBody(inner) : saysFailure(fields));
  return isWrapped || (hasError && (isDenied || saysFailure(fields)));
}

const isErrorName = (name: string) => ERROR_FIELD.test(name);

/** `"error": null`, `"errors": []`, `"error_code": "0"` and a count of errors are not errors. */
function isError(name: string, held: unknown): boolean {
  if (name === "errors") return typeof held !== "number" && hasData(held) && held !== false;
  if (isRecord(held)) return Object.entries(held).some(([key, inner]) => isError(key, inner));
  return hasData(held) && !/^(?:0+|200|false|none|null|ok|success|no error)$/i.test(String(held));
}

function saysFailure(fields: Map<string, unknown>): boolean {
  const textOf = (name: string) => (typeof fields.get(name) === "object" ? "" : String(fields.get(name) ?? ""));
  const message = ["message", "msg", "detail", "title", "reason"].map(textOf).find(Boolean) ?? "";
  const states = ["status", "statuscode", "code", "type"].map(textOf);
  // Without a message, `"status": "failed"` may well be the answer.
  const failing = message ? /^(?:error|fail|failed|failure|[45]\d\d)$/i : /^error$/i;
  return isErrorText(message) || states.some((state) => failing.test(state));
}
