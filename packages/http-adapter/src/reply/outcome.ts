import { failure, httpFailure, type ToolError } from "@toolrail/error-shape";
import { type Delivery, MASK, type Outcome, type Reply } from "@toolrail/schema-core";
import { CHECK_FIRST } from "@toolrail/schema-core/calls";
import { baseMediaType } from "../media-type.ts";
import type { TransportError } from "../transport/errors.ts";
import { wasPartlyRun } from "../transport/partly-run.ts";
import type { TransportResponse } from "../transport/send.ts";
import { decodeReply, type Parse, upstreamDetails } from "./decode.ts";
import { readLocation } from "./location.ts";

export const SHORT_SECRET = `A short credential was replaced by ${MASK}, perhaps also where the data only happens to match it.`;
const STILL_OPEN = "The stream was still open, so this is only what had arrived.";
const FILE_MASKED = "The reply held a credential, which is replaced by asterisks in the file.";

/** Converts a response to an outcome. A failure's `delivery` says whether the request may have been carried out. */
export function toOutcome(
  response: TransportResponse,
  isWrite: boolean,
  credentialNames: string[],
  parse?: Parse,
): Outcome {
  const { status, error } = response;
  if ((status >= 200 && status < 300) || (status === 304 && !isWrite)) return fromSuccess(response, isWrite, parse);
  if (isWrite && response.sawSeeOther) {
    const warning = "The write succeeded, but the result that the API pointed to could not be fetched.";
    return { ok: true, status: 303, warnings: [warning] };
  }
  if (status === 0 && error) return fromTransportError(response, error, isWrite);
  return status < 400 ? fromRedirect(response, isWrite) : fromErrorStatus(response, isWrite, credentialNames);
}

function fromSuccess(response: TransportResponse, isWrite: boolean, parse?: Parse): Outcome {
  const { status, headers, masker, isCut, saved } = response;
  const { data, warning, error } = decodeReply(response, masker, parse);
  if (error && !isWrite) return fromTransportError(response, error, false);
  const reply: Reply = { ok: true, status, ...readLocation(response, data) };
  const type = headers["content-type"];
  if (data !== undefined) reply.data = data;
  if ((data !== undefined || saved) && type) reply.media_type = baseMediaType(masker.longOnly(type));
  // An ETag from another origin is not the version of the API's object.
  if (headers.etag && !response.hasLeftOrigin) reply.version = masker.text(headers.etag);
  if (isCut && isWrite) reply.partial = true;
  // A file holds the bytes as they came, so how they were decoded says nothing about it.
  const ofBody = saved ? [saved.wasMasked && FILE_MASKED] : [warning, masker.hasMaskedShort() && SHORT_SECRET];
  const lost = error && `The write succeeded, but its reply was lost. ${masker.text(error.message)}.`;
  const warnings = [lost, ...ofBody, isCut && STILL_OPEN].filter((each) => typeof each === "string");
  if (warnings.length > 0) reply.warnings = warnings;
  return reply;
}

function fromTransportError(
  response: TransportResponse,
  { code, message, nextStep }: TransportError,
  isWrite: boolean,
): Outcome {
  const text = response.masker.text(message);
  // A write follows only a 307 or 308, and both mean that the first server did not carry it out.
  const unsent = response.redirects > 0 ? "refused" : "not_sent";
  const delivery: Delivery = response.wasSent ? "unknown" : unsent;
  if (isWrite && delivery === "unknown") {
    const mayHaveHappened = `${text}. The write may or may not have happened`;
    return { ...failure(code, mayHaveHappened, CHECK_FIRST, { safe_to_retry: false }), delivery };
  }
  return { ...failure(code, text, nextStep, response.status > 0 ? { status: response.status } : {}), delivery };
}

function fromRedirect({ status, unfollowed, masker }: TransportResponse, isWrite: boolean): Outcome {
  const reason = unfollowed?.reason ?? "it gives no place to go";
  const message = `The API answered ${status}, a redirect that was not followed: ${reason}`;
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

function fromErrorStatus(response: TransportResponse, isWrite: boolean, credentialNames: string[]): Outcome {
  const { status, headers, hasLeftOrigin } = response;
  const { upstream } = upstreamDetails(response, response.masker);
  const { error } = httpFailure({ status, headers, body: upstream, isWrite, credentialNames });
  if (hasLeftOrigin) error.message += " (after a redirect to another origin, which is sent no credentials)";
  if (isWrite && wasPartlyRun(response)) {
    const message = `${error.message}. Some or all of the write may have happened`;
    const details = { status, upstream, safe_to_retry: false };
    return { ...failure("UPSTREAM_ERROR", message, CHECK_FIRST, details), delivery: "unknown" };
  }
  return { ok: false, error, delivery: status < 500 && status !== 408 ? "refused" : "unknown" };
}
