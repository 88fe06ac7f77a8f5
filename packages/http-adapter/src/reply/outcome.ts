import { failure, httpFailure, type ToolError } from "@toolrail/error-shape";
import { type Delivery, MASK, type Outcome, type Reply } from "@toolrail/schema-core";
import { CHECK_FIRST } from "@toolrail/schema-core/calls";
import { essenceOf } from "../media-type.ts";
import type { Fault } from "../transport/faults.ts";
import type { Sent } from "../transport/send.ts";
import { decodeReply, explanationOf } from "./decode.ts";

const SHORT_SECRET = `A short credential was replaced by ${MASK}, perhaps also where the data only happens to match it.`;

/** What a trip comes to, for a read or a write. */
export function toOutcome(sent: Sent, isWrite: boolean, credentialNames: string[]): Outcome {
  const { status, fault } = sent;
  if ((status >= 200 && status < 300) || (status === 304 && !isWrite)) return fromSuccess(sent, isWrite);
  if (isWrite && sent.sawOther) {
    const warning = "The write succeeded, but the result that the API pointed to could not be fetched.";
    return { ok: true, status: 303, warnings: [warning] };
  }
  if (status === 0 && fault) return fromFault(sent, fault, isWrite);
  return status < 400 ? fromRedirect(sent, isWrite) : fromErrorStatus(sent, isWrite, credentialNames);
}

function fromSuccess(sent: Sent, isWrite: boolean): Outcome {
  const { status, headers, masker } = sent;
  const { data, warning, fault } = decodeReply(sent, masker);
  if (fault && !isWrite) return fromFault(sent, fault, false);
  const reply: Reply = { ok: true, status };
  const type = headers["content-type"];
  if (data !== undefined) reply.data = data;
  if (data !== undefined && type) reply.media_type = essenceOf(masker.longOnly(type));
  // Another origin's ETag says nothing of the API's object.
  if (headers.etag && !sent.hasLeft) reply.version = masker.text(headers.etag);
  if (warning) reply.warnings = [warning];
  if (fault) reply.warnings = [`The write succeeded, but its reply was lost. ${masker.text(fault.message)}.`];
  if (masker.hasMaskedShort()) reply.warnings = [...(reply.warnings ?? []), SHORT_SECRET];
  return reply;
}

function fromFault(sent: Sent, { code, message, nextStep }: Fault, isWrite: boolean): Outcome {
  const text = sent.masker.text(message);
  // A write gets past a redirect only on a 307 or 308, which turned it away undone.
  const unsent = sent.redirects > 0 ? "refused" : "not_sent";
  const delivery: Delivery = sent.wasSent ? "unknown" : unsent;
  if (isWrite && delivery === "unknown") {
    const mayHaveHappened = `${text}. The write may or may not have happened`;
    return { ...failure(code, mayHaveHappened, CHECK_FIRST, { safe_to_retry: false }), delivery };
  }
  return { ...failure(code, text, nextStep, sent.status > 0 ? { status: sent.status } : {}), delivery };
}

function fromRedirect({ status, unfollowed, masker }: Sent, isWrite: boolean): Outcome {
  const why = unfollowed?.why ?? "it gives no place to go";
  const message = `The API answered ${status}, a redirect that was not followed: ${why}`;
  const details: Partial<ToolError> = { status };
  if (unfollowed) details.upstream = { location: masker.text(unfollowed.target).slice(0, 1000) };
  const checkAddress = "Ask a person whether the API has moved, and base_url should change.";
  // 307 and 308 ask for the same request again, so it was not carried out. A 302 often follows one that was.
  if (!isWrite || status === 307 || status === 308) {
    return { ...failure("UPSTREAM_ERROR", message, checkAddress, details), delivery: "refused" };
  }
  details.safe_to_retry = false;
  return { ...failure("UPSTREAM_ERROR", message, `${CHECK_FIRST} ${checkAddress}`, details), delivery: "unknown" };
}

function fromErrorStatus(sent: Sent, isWrite: boolean, credentialNames: string[]): Outcome {
  const { status, headers, hasLeft } = sent;
  const { upstream } = explanationOf(sent, sent.masker);
  const { error } = httpFailure({ status, headers, body: upstream, isWrite, credentialNames });
  if (hasLeft) error.message += " (after a redirect to another origin, which is sent no credentials)";
  return { ok: false, error, delivery: status < 500 && status !== 408 ? "refused" : "unknown" };
}
