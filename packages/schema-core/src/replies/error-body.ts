import { isDeepStrictEqual } from "node:util";
import { isRecord } from "@toolrail/error-shape";
import { isHttp } from "../http-binding.ts";
import type { Args, Tool } from "../tool.ts";
import { isErrorText, isErrorXml } from "./error-text.ts";

/** What a body reports: the request `failed`, or it gave a `partial` result with errors beside it. */
export type ReportedError = "failed" | "partial";

/** The call that a body answers. */
export type AnsweredCall = { tool: Tool; args: Args; status?: number };

/** `name` is `key` in lower case, without separators. */
type Field = { key: string; name: string; value: unknown };

const oneOf = (names: string) => new RegExp(`^(?:${names.trim().split(/\s+/).join("|")})$`);

const ERROR = oneOf(`err errors? (?:user|validation|field)errors error(?:code|messages?|msg|description|type|text|num)
  err(?:msg|code|no) (?:has|is)errors? exception fault`);
const ERROR_CODE = oneOf("error(?:code|num) err(?:code|no)");
const SUCCESS_FLAG = oneOf("ok success successful succeeded issuccess(?:ful)?");
const STATE = oneOf("status stat (?:status|ret|result|response)?code type result response outcome ack");
const MESSAGE = oneOf("(?:status|ret|result|response)?(?:message|msg) detail reason");
/** Fields that describe the reply or explain an error, and so are no result. */
const ENVELOPE = oneOf(`messages details title description path instance hint help stack trace warnings? extensions
  meta metadata responsemetadata links self url documentationurl moreinfo kind object version apiversion jsonrpc
  (?:request|trace|correlation|log|error)id timestamp time took elapsed duration retry(?:able|after)? needed provided
  page perpage pagesize limit offset hasmore next nextcursor`);
const IDENTITY = oneOf("id uuid name slug key");
const RESULT = oneOf("data items results? records entries hits rows values?");
/** Lists and counts of the items that a bulk request handled, and of those that it did not. */
const DONE =
  /^(?:num|total)?(?:created|updated|deleted|inserted|imported|processed|sent|accepted|applied|written|succeeded|success(?:es|ful)?|completed)(?:count|ids|items|records|rows)?$/;
const NOT_DONE =
  /^(?:num|total|partial)?(?:failed|failures?|rejected|unprocessed)(?:record|entry|put)?(?:count|ids|items|keys|records|rows|error)?$/;

const FAILING_WORDS = /\b(?:invalid|fail(?:ed|ure)?|denied|expired|unauthori[sz]ed|not (?:found|allowed)|exceeded)\b/i;
const SUCCESS_WORDS = /\bsuccessfully\W*$/i;
const NO_ERROR = /^(?:0+|200|false|none|null|ok|succ(?:ess(?:ful)?|eeded)?|no errors?)[.!]?$/i;
/** Reads whose answer is the state of something else, which may well be "failed". */
const READS_STATE = /status|state|health|progress|job|task|operation|build|runs?\b|execution|deploy|check/i;
const READS_ERRORS = /[/_-](?:errors|exceptions|faults|logs)\/?$/i;

/**
 * Whether a body that came with a success status reports that the request failed. A record of something that failed,
 * such as a job, is data, and so is whatever the caller itself sent.
 */
export function detectError(body: unknown, call: AnsweredCall): ReportedError | undefined {
  const isWrite = call.tool.effect !== "read";
  if (typeof body === "string") {
    // What a read gives as text may be any file or log.
    const isError = isWrite && (isErrorText(body) || isErrorXml(body));
    return isError && !wasSent(call.args, undefined, body) ? "failed" : undefined;
  }
  if (Array.isArray(body)) return detectInList(body, call);
  if (!isRecord(body)) return undefined;

  // Most reads return a record with an id. Only a verdict of its own beside that id can make it a failure.
  const hasId = isPayload({ key: "id", name: "id", value: body.id });
  if (!isWrite && hasId && !isJsonRpc(body) && !isRecord(body.status)) return undefined;

  const fields = fieldsOf(body).filter((field) => !(isSignal(field) && wasSent(call.args, field.key, field.value)));
  const isAskedFor = ({ value }: Field) => !isWrite && Array.isArray(value) && READS_ERRORS.test(subjectOf(call.tool));
  // Beside an error code of 0, the error message is whatever the API says for success.
  const hasZeroCode = fields.some(({ name, value }) => ERROR_CODE.test(name) && /^0+$/.test(textOf(value)));
  const isExcused = ({ name }: Field) => hasZeroCode && /msg|message/.test(name);
  const hasError = fields.some((field) => isError(field) && !isAskedFor(field) && !isExcused(field));
  if (isJsonRpc(body)) return hasError ? "failed" : undefined;
  const payload = fields.filter(isPayload);
  const isDenied = fields.some(isDenial) || hasZeroFlag(fields);
  const isFailing = hasFailingState(fields);
  const leftSome = isWrite && fields.some(({ name, value }) => NOT_DONE.test(name) && isAmount(value));

  if (fields.some(({ name, value }) => SUCCESS_FLAG.test(name) && value === true)) {
    return isWrite && (hasError || leftSome) && !hasIdentity(payload) ? "partial" : undefined;
  }
  if (!isWrite && hasFailedStatus(fields) && READS_STATE.test(subjectOf(call.tool)) && !isDenied) return undefined;
  if (payload.length === 0) {
    if (isDenied || hasError || isFailing || hasErrorMessage(fields)) return "failed";
    return isRecord(body.meta) && carriesErrorCode(body.meta) ? "failed" : undefined;
  }
  if (payload.length === 1 && isRecord(body.status) && !READS_STATE.test(subjectOf(call.tool))) {
    if (carriesErrorCode(body.status)) return "failed";
  }
  // A record that was read by its id need not repeat the id.
  if (!isWrite && !isDenied && subjectOf(call.tool).endsWith("}") && payload.some(isRecordField)) return undefined;

  const isExplained = hasError || messageOf(fields) !== "";
  const saysFailed = (isDenied || isFailing) && isExplained;
  if (hasIdentity(payload)) {
    // A write that answers with a record of its own failure, such as a declined payment, made that record.
    const isKnown = payload.some(({ name, value }) => IDENTITY.test(name) && wasSent(call.args, undefined, value));
    return isWrite && isDenied && isExplained && !isKnown && call.status !== 201 ? "partial" : undefined;
  }
  if (saysFailed && (isWrite ? call.status !== 201 : isEnvelope(fields, payload))) return "failed";
  if (isWrite ? hasError || isDenied || leftSome : hasError && payload.some(({ name }) => RESULT.test(name))) {
    return "partial";
  }
  const [only] = payload;
  const isWrapper = payload.length === 1 && isRecord(only?.value) && (isWrite || only.name.endsWith("response"));
  return isWrapper ? detectError(only.value, call) : undefined;
}

/** Whether a body that reports a failure also shows that some of the work was done, or may have been. */
export function showsWork(body: unknown, args: Args): boolean {
  if (Array.isArray(body)) return body.some((item) => showsWork(item, args));
  if (!isRecord(body)) return false;
  return fieldsOf(body).some((field) => {
    const { name, value } = field;
    // In GraphQL, an error below a mutation's own field, or one that has nulled all data, came after something ran.
    if (name === "errors" && Array.isArray(value)) {
      const depth = body.data === null ? 0 : 1;
      return "data" in body && value.some((error) => Array.isArray(error?.path) && error.path.length > depth);
    }
    if (DONE.test(name)) return isAmount(value);
    if (name === "partial") return value === true;
    if (!isPayload(field) || NOT_DONE.test(name) || isJsonRpc(body)) return false;
    if (IDENTITY.test(name) || /(?:_id|Id|ID)$/.test(field.key)) return !wasSent(args, undefined, value);
    return Array.isArray(value) ? RESULT.test(name) || value.some(isRecord) : showsWork(value, args);
  });
}

/** A list has one entry for each item of a bulk write. For a read, only a lone error is not data. */
function detectInList(items: unknown[], call: AnsweredCall): ReportedError | undefined {
  if (items.length === 0 || (call.tool.effect === "read" && items.length > 1)) return undefined;
  const failed = items.filter(
    (item) =>
      isRecord(item) &&
      fieldsOf(item).some((field) => isError(field) || (call.tool.effect !== "read" && isDenial(field))) &&
      detectError(item, call) === "failed",
  );
  if (failed.length === 0) return undefined;
  return failed.length === items.length ? "failed" : "partial";
}

function fieldsOf(record: Record<string, unknown>): Field[] {
  return Object.entries(record).map(([key, value]) => ({
    key,
    name: key.toLowerCase().replace(/[-_ @.$]/g, ""),
    value,
  }));
}

const subjectOf = (tool: Tool) => (isHttp(tool) ? tool.binding.path : tool.name);

const hasIdentity = (payload: Field[]) => payload.some(({ name }) => IDENTITY.test(name));

/** An error may add an explanation, a code or a list of its own, but a record has amounts, dates and the like. */
const isRecordField = ({ name, value }: Field) =>
  typeof value !== "object" && !/err|message|msg|code|status|result|response|count|total/.test(name);

/** Version 1 of JSON-RPC does not name itself. */
function isJsonRpc(body: Record<string, unknown>): boolean {
  const isVersion1 = body.result === null && isRecord(body.error) && "id" in body && Object.keys(body).length === 3;
  return "jsonrpc" in body || isVersion1;
}

/** Some APIs put their verdict in an object of its own, such as `meta`, with a code and an explanation. */
function carriesErrorCode(verdict: Record<string, unknown>): boolean {
  const fields = fieldsOf(verdict);
  const hasCode = fields.some((field) => ERROR_CODE.test(field.name) && isError(field));
  return hasCode || hasFailingState(fields);
}

/** An envelope leads with its verdict and adds little. A record leads with what it is about. */
function isEnvelope([first]: Field[], payload: Field[]): boolean {
  return payload.length <= 2 && first !== undefined && !payload.includes(first);
}

function isSignal({ name, value }: Field): boolean {
  // The `name` of a thrown error is its class.
  if (ERROR.test(name) || (name === "name" && /^[A-Z]\w*(?:Error|Exception)$/.test(textOf(value)))) return true;
  return typeof value !== "object" && (SUCCESS_FLAG.test(name) || STATE.test(name) || MESSAGE.test(name));
}

function isPayload(field: Field): boolean {
  const { name, value } = field;
  // `result` and `response` hold either a verdict or the answer itself.
  if (/^(?:result|response)$/.test(name) && !/^(?:error|fail(?:ed|ure)?|false)$/i.test(textOf(value))) {
    return isFilled(value);
  }
  const isZeroCount = value === 0 && /total|count/.test(name);
  return !isSignal(field) && !ENVELOPE.test(name) && !isZeroCount && isFilled(value);
}

function isFilled(value: unknown): boolean {
  if (typeof value === "object" && value !== null) return Object.values(value).some(isFilled);
  return value !== null && value !== undefined && value !== "";
}

function isAmount(value: unknown): boolean {
  return typeof value === "number" ? value > 0 : typeof value === "object" && isFilled(value);
}

/** `"error": null`, `"errors": []`, `"error_code": "0"` and counts of errors are not errors. */
function isError({ name, value }: Field): boolean {
  const isSet = (held: unknown, isCount: boolean): boolean => {
    if (isRecord(held) && /^(?:0|ok|success)$/i.test(textOf(held.code))) return false;
    if (typeof held === "object" && held !== null) return Object.values(held).some((inner) => isSet(inner, isCount));
    if (typeof held === "number" && (isCount || !Number.isInteger(held))) return false;
    return isFilled(held) && !NO_ERROR.test(String(held));
  };
  return ERROR.test(name) && isSet(value, name === "errors" && !Array.isArray(value));
}

function isDenial({ name, value }: Field): boolean {
  return SUCCESS_FLAG.test(name) && (value === false || value === "false");
}

/** `"success": 0` is a flag, unless a count of failures or errors stands beside it. */
function hasZeroFlag(fields: Field[]): boolean {
  const isCount = ({ name, value }: Field) => typeof value === "number" && /^(?:total|errors$)|fail|skip/.test(name);
  return fields.some(({ name, value }) => /^(?:ok|success)$/.test(name) && value === 0) && !fields.some(isCount);
}

const textOf = (value: unknown) => (typeof value === "object" ? "" : String(value ?? ""));

function messageOf(fields: Field[]): string {
  return textOf(fields.find(({ name, value }) => MESSAGE.test(name) && textOf(value))?.value);
}

function hasErrorMessage(fields: Field[]): boolean {
  return isErrorText(messageOf(fields));
}

function hasFailedStatus(fields: Field[]): boolean {
  return fields.some(({ name, value }) => name === "status" && /^fail(?:ed|ure)$/i.test(textOf(value)));
}

function hasFailingState(fields: Field[]): boolean {
  const message = messageOf(fields);
  const states = fields.filter(({ name }) => STATE.test(name)).map(({ value }) => textOf(value));
  // Without an explanation, `"status": "failed"` may well be the answer.
  if (!message && !fields.some(isError)) return states.some((state) => /^error$/i.test(state));
  if (states.some((state) => /^(?:error|fail(?:ed|ure)?|false|nok|ko|[45]\d\d)$/i.test(state))) return true;
  // An API's own numeric codes mean nothing to us, so the message decides.
  const hasOwnCode = states.some((state) => /^-?\d+$/.test(state) && !/^20\d$/.test(state));
  const soundsFailed = FAILING_WORDS.test(message) && (!SUCCESS_WORDS.test(message) || /\bnot\b|fail/i.test(message));
  return hasOwnCode && (isErrorText(message) || (soundsFailed && !states.includes("0")));
}

/** Whether the arguments hold `value` at any depth, under `key` if one is given. */
function wasSent(args: unknown, key: string | undefined, value: unknown): boolean {
  if (typeof args !== "object" || args === null) return false;
  return Object.entries(args).some(([name, given]) => {
    const isSame = typeof given === "object" ? isDeepStrictEqual(given, value) : String(given) === textOf(value);
    return ((key ?? name) === name && isSame) || wasSent(given, key, value);
  });
}
