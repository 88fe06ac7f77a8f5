import { createMasker } from "@toolrail/schema-core";
import { attach, type Credential } from "../auth/credentials.ts";
import { COMMON_HEADERS, type HttpRequest } from "../request/build.ts";
import { splitQuery, withQuery } from "../request/query.ts";
import { type Exchange, exchange, type Line } from "./exchange.ts";

const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];

/** A read goes anywhere, a write only where it cannot be lost or doubled, a document only within its site. */
export type Purpose = "read" | "write" | "document";

/** The last exchange of a request and its redirects. */
export type Trip = Exchange & {
  /** Where that exchange went. */
  url: URL;
  /** How many redirects led to it. */
  redirects: number;
  /** Whether the trip left the API's origin, and so its credentials. */
  hasLeft: boolean;
  /** Whether a 303 was met, which says that the request itself was carried out. */
  sawOther: boolean;
  /** A redirect that was not followed, and why. */
  unfollowed?: { target: string; why: string };
};

/** Sends a request with its credentials, and follows the redirects that suit its purpose. */
export async function travel(
  first: HttpRequest,
  credentials: Credential[],
  purpose: Purpose,
  line: Line,
): Promise<Trip> {
  let request = first;
  let [hasLeft, sawOther] = [false, false];
  for (let redirects = 0; ; redirects++) {
    const answer = await exchange(hasLeft ? request : attach(request, credentials), line);
    sawOther ||= answer.status === 303;
    const trip: Trip = { ...answer, url: request.url, redirects, hasLeft, sawOther };
    const { location } = answer.headers;
    if (location === undefined || !REDIRECTS.includes(answer.status)) return trip;

    // Headers arrive as one character for each byte.
    const written = Buffer.from(location, "latin1").toString();
    if (!URL.canParse(written, request.url.href))
      return { ...trip, unfollowed: { target: written, why: "it is not a URL" } };
    const given = new URL(written, request.url);
    hasLeft ||= !isHome(given, request.url, purpose);
    const target = hasLeft ? withoutCredentials(given, credentials) : given;
    const why = objection(trip, target, { hasLeft, purpose, credentials }, line);
    if (why) return { ...trip, unfollowed: { target: target.href, why } };
    request = redirected(request, target, answer.status, hasLeft);
  }
}

function isHome(target: URL, from: URL, purpose: Purpose): boolean {
  const isUpgrade = from.protocol === "http:" && target.protocol === "https:" && target.hostname === from.hostname;
  return target.origin === from.origin || (purpose === "document" && isUpgrade);
}

function objection(
  { status, redirects, sawOther }: Trip,
  target: URL,
  { hasLeft, purpose, credentials }: { hasLeft: boolean; purpose: Purpose; credentials: Credential[] },
  { isConfined }: Line,
): string | undefined {
  const isWriting = purpose === "write" && !sawOther;
  if (!/^https?:$/.test(target.protocol)) return "it is not an http or https URL";
  if (isWriting && status < 307) return "following it could lose the write, or repeat it";
  if (hasLeft && (isWriting || isConfined || purpose === "document")) return "it leads to another origin";
  if (hasLeft && maskerOf(credentials).finds(target.href)) return "it would take a credential to another origin";
  return redirects >= MAX_REDIRECTS ? `there were more than ${MAX_REDIRECTS} redirects` : undefined;
}

/** A server that moves a request elsewhere often copies its query, with any credential in it. */
function withoutCredentials(url: URL, credentials: Credential[]): URL {
  const masker = maskerOf(credentials);
  const kept = splitQuery(url.search).filter(
    (part) =>
      !masker.finds(part.text) && !credentials.some(({ name, value }) => part.name === name && part.value === value),
  );
  return withQuery(url, kept);
}

function maskerOf(credentials: Credential[]) {
  return createMasker(credentials.flatMap(({ secrets }) => secrets));
}

function redirected({ method, headers, body }: HttpRequest, url: URL, status: number, hasLeft: boolean): HttpRequest {
  const { "content-type": type, ...others } = headers;
  const kept = hasLeft ? COMMON_HEADERS : others;
  if (status !== 303) return { method, url, headers: { ...kept, ...(type && { "content-type": type }) }, body };
  // What made the first request conditional or repeatable does not apply to the GET of its result.
  const plain = Object.entries(kept).filter(([name]) => !/^(if-|content-|idempotency-key$)/.test(name));
  return { method: method === "HEAD" ? method : "GET", url, headers: Object.fromEntries(plain) };
}
