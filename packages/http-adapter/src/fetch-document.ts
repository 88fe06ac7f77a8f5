import { ToolrailError } from "@toolrail/error-shape";
import type { Auth, Credentials, Tls } from "@toolrail/schema-core";
import { decodeText, MAX_DOCUMENT_BYTES } from "@toolrail/schema-core/files";
import { readCredentials } from "./auth/credentials.ts";
import { explanationOf } from "./reply/decode.ts";
import { COMMON_HEADERS } from "./request/build.ts";
import { startDeadline } from "./transport/deadline.ts";
import { createTransport, type Sent } from "./transport/send.ts";

const TIMEOUT_SECONDS = 120;
const HEADERS = { ...COMMON_HEADERS, accept: "application/json, application/yaml, */*;q=0.8" };
const CHECK_URL = "Check the URL, then try again.";
const PASS_IT =
  "pass its name with --auth-env, or with --document-env if it is for the document alone. " +
  "It goes as a bearer token, unless --auth-header names another header.";

/** How to reach a document. */
export type FetchDocumentOptions = {
  /** Sent to the URL's own origin alone. */
  auth?: Auth[];
  credentials: Credentials;
  tls?: Tls;
  /** Where the proxy variables are read; `process.env` unless given. */
  env?: Record<string, string | undefined>;
  signal?: AbortSignal;
};

/** A document, and the URL at which its redirects ended, without a query: the base of its relative URLs. */
export type FetchedDocument = { text: string; url: string };

/**
 * Fetches a document, and follows no redirect to another site. A long credential in it is masked; a short one may be
 * an ordinary word, and is left. Throws `ToolrailError`.
 */
export async function fetchDocument(url: string, options: FetchDocumentOptions): Promise<FetchedDocument> {
  const request = { method: "GET", url: parseUrl(url), headers: HEADERS };
  const credentials = readCredentials(options.auth ?? [], options.credentials);
  const transport = createTransport(() => options.env ?? process.env);
  const deadline = startDeadline(TIMEOUT_SECONDS, options.signal);
  try {
    const errand = { request, credentials, tls: options.tls, deadline, mostBytes: MAX_DOCUMENT_BYTES };
    const sent = await transport.send({ ...errand, purpose: "document" });
    const { longOnly } = sent.masker;
    const name = longOnly(withoutQuery(request.url.href));
    if (sent.status >= 300) throw refused(name, sent, credentials.flatMap(({ variables }) => variables).join(" and "));
    if (!sent.fault) return { text: longOnly(decodeText(sent.body, name)), url: longOnly(withoutQuery(sent.url.href)) };
    const { code, message, nextStep } = sent.fault;
    // The usual advice for these two is about a tool's arguments and settings.
    const advice = code === "TIMEOUT" || code === "REPLY_TOO_LARGE" ? CHECK_URL : nextStep;
    throw new ToolrailError(code, `${name} could not be fetched. ${sent.masker.text(message)}`, advice);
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

/** A query can hold a token that we were not told of. */
function withoutQuery(url: string): string {
  return url.replace(/[?#].*/s, "");
}

function refused(name: string, sent: Sent, variables: string): ToolrailError {
  const { status, unfollowed, masker } = sent;
  if (unfollowed) {
    const target = withoutQuery(masker.text(unfollowed.target)).slice(0, 300);
    return new ToolrailError(
      "UPSTREAM_ERROR",
      `${name} redirects to ${target}, which was not followed: ${unfollowed.why}`,
      "If you trust that address, use it instead. If it is a sign-in page, pass --document-env.",
      { status },
    );
  }
  const needsAuth = `${variables ? `Check ${variables}, or put another` : "Put a"} token in a variable, and ${PASS_IT}`;
  return new ToolrailError(
    status === 429 ? "RATE_LIMITED" : "UPSTREAM_ERROR",
    `${name} answered ${status}`,
    status === 401 || status === 403 ? needsAuth : CHECK_URL,
    { status, ...explanationOf(sent, masker) },
  );
}
