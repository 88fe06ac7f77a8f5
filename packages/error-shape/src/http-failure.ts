import { isRateLimit, secondsToReset, secondsUntil } from "./rate-limit.ts";
import { type Failure, failure } from "./shape.ts";

/** What `httpFailure` needs to know about a failed request. */
export type HttpFailure = {
  status: number;
  /** The API's own explanation, parsed or as text. */
  body?: unknown;
  /** With lower-case names. */
  headers?: Record<string, string | string[] | undefined>;
  /** Whether the request could have changed something. */
  isWrite: boolean;
  /** The variables that held the request's credentials. */
  credentialNames?: readonly string[];
};

/**
 * A failure for a status that is not a success. What the API said is kept under `upstream` alone.
 *
 * @example
 * if (!response.ok) return httpFailure({ status: response.status, body: await response.text(), isWrite: false });
 */
export function httpFailure({ status, body, headers = {}, isWrite, credentialNames = [] }: HttpFailure): Failure {
  const isLimited = isRateLimit({ status, body, headers });
  const wait = secondsUntil(headers["retry-after"]) ?? (isLimited ? secondsToReset({ body, headers }) : undefined);
  const details = {
    status,
    ...(body !== undefined && body !== "" && { upstream: body }),
    ...(wait !== undefined && { retry_after_seconds: wait }),
  };
  const answered = (what: string, nextStep: string, safe_to_retry = true) =>
    failure("UPSTREAM_ERROR", `The API answered ${status}: ${what}`, nextStep, { ...details, safe_to_retry });
  const later = wait === undefined ? "Wait a little" : `Wait ${wait} s`;
  const credential = credentialNames.join(" and ");

  if (isLimited) {
    return failure(
      "RATE_LIMITED",
      `The API answered ${status}: too many requests`,
      `${later}, then call again.`,
      details,
    );
  }
  if (status === 401) {
    return credential
      ? answered("it did not accept the credential", `Ask a person to check ${credential}.`)
      : answered("it wants a credential", "Ask a person to set up auth for this API.");
  }
  if (status === 403) {
    return answered(
      "this is not allowed",
      `Check the arguments, or ask a person for access${credential && ` with ${credential}`}.`,
    );
  }
  if (status === 404 || status === 410) {
    return answered("not found", "Check the ids and names in the arguments; a tool that lists them can help.");
  }
  if (status === 409 || status === 412) {
    return answered(
      "this conflicts with the current state",
      "Read the current state, then decide whether to call again.",
    );
  }
  if (status >= 400 && status < 500 && status !== 408) {
    return answered(
      "it refused the request",
      "Change the arguments to meet the explanation in upstream, then call again.",
    );
  }
  return isWrite
    ? answered(
        "the write may or may not have happened",
        "Check with a read whether it happened. Do not repeat it blindly.",
        false,
      )
    : answered("it could not serve the request", `${later}, then call again.`);
}
