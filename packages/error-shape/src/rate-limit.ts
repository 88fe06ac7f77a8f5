type Header = string | string[] | undefined;
type Answer = { body: unknown; headers: Record<string, Header> };

const SAYS_LIMITED =
  /rate[ _-]?limit(ed\b|[ _-]?(exceeded|reached))|exceeded[\w ]{0,30} rate[ _-]?limit|too many requests|"(quota|dailyLimit)Exceeded"|REQUEST_LIMIT_EXCEEDED|RESOURCE_EXHAUSTED/i;
/** A larger number is a time since 1970, and not a delay. */
const MAX_DELAY_SECONDS = 1e9;

const textOf = (body: unknown) => (typeof body === "string" ? body : (JSON.stringify(body) ?? ""));
const findHeader = (headers: Answer["headers"], field: string) =>
  ["x-ratelimit", "x-rate-limit", "ratelimit"].map((prefix) => headers[`${prefix}-${field}`]).find(Boolean);

/** Whether an answer is a rate limit. Some APIs, GitHub's and Google's among them, report one as 403. */
export function isRateLimit({ status, body, headers }: Answer & { status: number }): boolean {
  if (status !== 403) return status === 429;
  const isSpent = findHeader(headers, "remaining") === "0";
  return isSpent || secondsUntil(headers["retry-after"]) !== undefined || SAYS_LIMITED.test(textOf(body));
}

/** The time until a spent limit is renewed, if the answer gives it. */
export function secondsToReset({ body, headers }: Answer): number | undefined {
  // The headers may describe a limit that is not the one which was hit.
  const isOtherLimit = Number(findHeader(headers, "remaining")) > 0;
  const reset = findHeader(headers, "reset") ?? /\b(?:t|reset)=(\d+)/.exec(String(headers.ratelimit))?.[1];
  return secondsUntil(/"retryDelay":"([\d.]+)s"/.exec(textOf(body))?.[1] ?? (isOtherLimit ? undefined : reset));
}

/** Reads a delay in seconds, a date, or a time since 1970 in seconds or milliseconds. */
export function secondsUntil(header: Header): number | undefined {
  const text = String(header ?? "");
  const number = /^\d+(\.\d+)?$/.test(text) ? Number(text) : undefined;
  if (number !== undefined && number < MAX_DELAY_SECONDS) return Math.ceil(number);
  const time = number === undefined ? Date.parse(text) : number * (number < MAX_DELAY_SECONDS * 1000 ? 1000 : 1);
  return Number.isNaN(time) ? undefined : Math.max(0, Math.ceil((time - Date.now()) / 1000));
}
