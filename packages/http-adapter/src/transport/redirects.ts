import { createMasker } from "@toolrail/schema-core";
import { attachCredentials, type Credential } from "../auth/credentials.ts";
import { COMMON_HEADERS, type HttpRequest } from "../request/build.ts";
import { splitQuery, withQuery } from "../request/query.ts";
import type { CookieSession } from "./cookies.ts";
import { exchange } from "./exchange.ts";
import type { Connection, Exchange } from "./types.ts";

const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];

/**
 * Decides which redirects are followed. A read follows any, a write only those that cannot lose or repeat it, and a
 * document only those within its site.
 */
export type Purpose = "read" | "write" | "document";

/** The last response to a request, after any redirects. */
export type FinalResponse = Exchange & {
  /** The URL that gave this response. */
  url: URL;
  /** How many redirects led to it. */
  redirects: number;
  /** Whether a redirect led to another origin. From then on, no credentials are sent. */
  hasLeftOrigin: boolean;
  /** Whether there was a 303 See Other, which means that the original request was carried out. */
  sawSeeOther: boolean;
  /** A redirect that was not followed, and why. */
  unfollowed?: { target: string; reason: string };
};

/** Sends a request with its credentials, and follows the redirects that its purpose allows. */
export async function followRedirects(
  first: HttpRequest,
  credentials: Credential[],
  purpose: Purpose,
  connection: Connection,
  cookies?: CookieSession,
): Promise<FinalResponse> {
  const sendOnce = (sent: HttpRequest) => exchange(sent, connection);
  let request = first;
  let [hasLeftOrigin, sawSeeOther] = [false, false];
  for (let redirects = 0; ; redirects++) {
    const sent = hasLeftOrigin ? request : attachCredentials(request, credentials);
    const hop: Exchange = await (cookies && !hasLeftOrigin ? cookies.send(sent, sendOnce) : sendOnce(sent));
    sawSeeOther ||= hop.status === 303;
    const response: FinalResponse = { url: request.url, redirects, hasLeftOrigin, sawSeeOther, ...hop };
    const { location } = hop.headers;
    if (location === undefined || !REDIRECTS.includes(hop.status)) return response;

    // undici decodes headers as Latin-1, but a Location is usually UTF-8.
    const written = Buffer.from(location, "latin1").toString();
    if (!URL.canParse(written, request.url.href))
      return { ...response, unfollowed: { target: written, reason: "it is not a URL" } };
    const given = new URL(written, request.url);
    hasLeftOrigin ||= !isTrustedTarget(given, request.url, purpose);
    const target = hasLeftOrigin ? withoutCredentials(given, credentials) : given;
    const reason = reasonNotToFollow(response, target, { hasLeftOrigin, purpose, credentials }, connection);
    if (reason) return { ...response, unfollowed: { target: target.href, reason } };
    request = redirected(request, target, hop.status, hasLeftOrigin);
  }
}

function isTrustedTarget(target: URL, from: URL, purpose: Purpose): boolean {
  const isUpgrade = from.protocol === "http:" && target.protocol === "https:" && target.hostname === from.hostname;
  return target.origin === from.origin || (purpose === "document" && isUpgrade);
}

function reasonNotToFollow(
  { status, redirects, sawSeeOther }: FinalResponse,
  target: URL,
  { hasLeftOrigin, purpose, credentials }: { hasLeftOrigin: boolean; purpose: Purpose; credentials: Credential[] },
  { isSameOriginOnly }: Connection,
): string | undefined {
  const isWriting = purpose === "write" && !sawSeeOther;
  if (!/^https?:$/.test(target.protocol)) return "it is not an http or https URL";
  if (isWriting && status < 307) return "following it could lose the write, or repeat it";
  if (hasLeftOrigin && (isWriting || isSameOriginOnly || purpose === "document")) return "it leads to another origin";
  if (hasLeftOrigin && createCredentialMasker(credentials).finds(target.href))
    return "it would take a credential to another origin";
  return redirects >= MAX_REDIRECTS ? `there were more than ${MAX_REDIRECTS} redirects` : undefined;
}

/** Removes credentials from a redirect's URL. Servers often copy the original query into it. */
function withoutCredentials(url: URL, credentials: Credential[]): URL {
  const masker = createCredentialMasker(credentials);
  const kept = splitQuery(url.search).filter(
    (part) =>
      !masker.finds(part.text) && !credentials.some(({ name, value }) => part.name === name && part.value === value),
  );
  return withQuery(url, kept);
}

function createCredentialMasker(credentials: Credential[]) {
  return createMasker(credentials.flatMap(({ secrets }) => secrets));
}

function redirected(
  { method, headers, body }: HttpRequest,
  url: URL,
  status: number,
  hasLeftOrigin: boolean,
): HttpRequest {
  const { "content-type": type, ...others } = headers;
  const kept = hasLeftOrigin ? COMMON_HEADERS : others;
  if (status !== 303) return { method, url, headers: { ...kept, ...(type && { "content-type": type }) }, body };
  // Conditional, content and idempotency headers belong to the original request, not to the GET of its result.
  const plain = Object.entries(kept).filter(([name]) => !/^(if-|content-|idempotency-key$)/.test(name));
  return { method: method === "HEAD" ? method : "GET", url, headers: Object.fromEntries(plain) };
}
