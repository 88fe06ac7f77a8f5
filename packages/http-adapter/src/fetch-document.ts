import { ToolrailError } from "@toolrail/error-shape";
import type { Auth, Credentials, Tls } from "@toolrail/schema-core";
import { decodeText, MAX_DOCUMENT_BYTES } from "@toolrail/schema-core/files";
import { readCredentials } from "./auth/credentials.ts";
import { upstreamDetails } from "./reply/decode.ts";
import { COMMON_HEADERS } from "./request/build.ts";
import { startDeadline } from "./transport/deadline.ts";
import { createTransport, type TransportResponse } from "./transport/send.ts";

const TIMEOUT_SECONDS = 120;
const HEADERS = { ...COMMON_HEADERS, accept: "application/json, application/yaml, */*;q=0.8" };
const CHECK_URL = "Check the URL, then try again.";
const HOW_TO_PASS_TOKEN =
  "pass its name with --auth-env, or with --document-env if it is for the document alone. " +
  "It goes as a bearer token, unless --auth-header names another header.";

/** The options of `fetchDocument`. */
export type FetchDocumentOptions = {
  /** These credentials are sent only to the origin of the URL. */
  auth?: Auth[];
  credentials: Credentials;
  tls?: Tls;
  /** The source of the proxy variables. It defaults to `process.env`. */
  env?: Record<string, string | undefined>;
  signal?: AbortSignal;
};

/**
 * A document and its final URL after redirects, without the query. Relative URLs in the document resolve against it.
 */
export type FetchedDocument = { text: string; url: string };

/**
 * Fetches a document, without following redirects to another site. Long credentials in it are masked. Short ones are
 * left, since they may be ordinary words. Throws `ToolrailError`.
 *
 * @example
 * const { text } = await fetchDocument("https://api.example.com/openapi.json", { credentials: () => undefined });
 */
export async function fetchDocument(url: string, options: FetchDocumentOptions): Promise<FetchedDocument> {
  const request = { method: "GET", url: parseUrl(url), headers: HEADERS };
  const credentials = readCredentials(options.auth ?? [], options.credentials);
  const transport = createTransport(() => options.env ?? process.env);
  const deadline = startDeadline(TIMEOUT_SECONDS, options.signal);
  try {
    const sendOptions = { credentials, tls: options.tls, deadline, maxBytes: MAX_DOCUMENT_BYTES };
    const response = await transport.send(request, { ...sendOptions, purpose: "document" });
    const { longOnly } = response.masker;
    const name = longOnly(withoutQuery(request.url.href));
    const variables = credentials.flatMap(({ variables }) => variables).join(" and ");
    if (response.status >= 300) throw toStatusError(name, response, variables);
    if (isSignInPage(response, request.url)) {
      // That is how a server for browsers says 401.
      throw new ToolrailError("UPSTREAM_ERROR", `${name} redirects to a sign-in page`, adviseToken(variables), {
        status: 401,
      });
    }
    if (!response.error)
      return { text: longOnly(decodeText(response.body, name)), url: longOnly(withoutQuery(response.url.href)) };
    const { code, message, nextStep } = response.error;
    // The default advice for these two codes is about a tool's arguments and settings, which do not apply here.
    const advice = code === "TIMEOUT" || code === "REPLY_TOO_LARGE" ? CHECK_URL : nextStep;
    throw new ToolrailError(code, `${name} could not be fetched. ${response.masker.text(message)}`, advice);
  } finally {
    deadline.end();
    await transport.close();
  }
}

function parseUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new ToolrailError("INVALID_ARGUMENT", "The document's address is not an http or https URL", CHECK_URL);
  }
  if (url.username || url.password) {
    const nextStep = "Put the credential in a variable, and pass its name with --auth-env.";
    throw new ToolrailError("INVALID_ARGUMENT", "The document's URL must not hold a user or password", nextStep);
  }
  return url;
}

/** Removes the query, which may hold a token that the masker does not know. */
function withoutQuery(url: string): string {
  return url.replace(/[?#].*/s, "");
}

function isSignInPage({ url, headers }: TransportResponse, asked: URL): boolean {
  const isPage = headers["content-type"]?.toLowerCase().startsWith("text/html") === true;
  return isPage && url.pathname !== asked.pathname && /(log|sign)[_-]?(in|on)\b/i.test(url.pathname);
}

function adviseToken(variables: string): string {
  return `${variables ? `Check ${variables}, or put another` : "Put a"} token in a variable, and ${HOW_TO_PASS_TOKEN}`;
}

function toStatusError(name: string, response: TransportResponse, variables: string): ToolrailError {
  const { status, unfollowed, masker } = response;
  if (unfollowed) {
    const target = withoutQuery(masker.text(unfollowed.target)).slice(0, 300);
    return new ToolrailError(
      "UPSTREAM_ERROR",
      `${name} redirects to ${target}, which was not followed: ${unfollowed.reason}`,
      "If you trust that address, use it instead. If it is a sign-in page, pass --document-env.",
      { status },
    );
  }
  return new ToolrailError(
    status === 429 ? "RATE_LIMITED" : "UPSTREAM_ERROR",
    `${name} answered ${status}`,
    status === 401 || status === 403 ? adviseToken(variables) : CHECK_URL,
    { status, ...upstreamDetails(response, masker) },
  );
}
