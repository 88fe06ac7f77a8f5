import { ToolrailError } from "@toolrail/error-shape";
import type { Auth, Credentials, Delivery, Tls } from "@toolrail/schema-core";
import { attachCredentials, readCredentials } from "./auth/credentials.ts";
import { createTokenCache } from "./auth/tokens.ts";
import { startDeadline } from "./transport/deadline.ts";
import { createDispatchers, type Env } from "./transport/dispatchers.ts";
import { bodyTooLarge, toTransportError } from "./transport/errors.ts";
import { MAX_BODY_BYTES } from "./transport/exchange.ts";

const TOKEN_SECONDS = 30;
const BEFORE_SENDING = /^(ENOTFOUND|EAI_|ECONNREFUSED|UND_ERR_CONNECT_TIMEOUT)|CERT|SELF_SIGNED|UNABLE_TO_VERIFY/;

/** The options of `authorizedFetch`: the only origin that it may reach, and how to authenticate there. */
export type AuthorizedFetchOptions = {
  origin: string;
  auth: Auth[];
  tls?: Tls;
  credentials: Credentials;
  env(): Env;
  /** Called with each secret that is sent, so that the caller can mask it in replies. */
  onSecret(secret: string): void;
};

/**
 * A `fetch` with a schema file's credentials, for protocols that stream. It follows no redirect and has no time-out.
 * It throws `ToolrailError`, with a `delivery` of `unknown` if the request may have arrived.
 */
export function authorizedFetch(options: AuthorizedFetchOptions) {
  const { origin, auth, tls, credentials, env, onSecret } = options;
  const dispatchers = createDispatchers(env);
  const getToken = createTokenCache(dispatchers);

  async function attempt(url: URL, init: RequestInit, rejected?: string): Promise<Response> {
    const found = readCredentials(auth, credentials);
    const oauth = found.find(({ client }) => client);
    if (oauth?.client) {
      const deadline = startDeadline(TOKEN_SECONDS, init.signal ?? undefined);
      oauth.value = await getToken(oauth.client, tls, deadline, rejected).finally(deadline.end);
    }
    for (const secret of found.flatMap(({ value, secrets }) => [value, ...secrets])) onSecret(secret);
    const { method = "GET", signal, body } = init;
    const { url: target, headers } = attachCredentials(
      { method, url, headers: Object.fromEntries(new Headers(init.headers)) },
      found,
    );
    const { fetch: send } = await import("undici");
    const dispatcher = dispatchers.get(tls);
    const response = await send(target, {
      method,
      headers,
      signal,
      body: body as string,
      dispatcher,
      redirect: "manual",
    }).catch((error: Error) => Promise.reject(toFetchError(error, url)));
    if (response.status !== 401 || !oauth || rejected) return limitBodySize(response as Response);
    await response.body?.cancel();
    return attempt(url, init, oauth.value);
  }

  return {
    async fetch(url: string | URL, init: RequestInit = {}): Promise<Response> {
      if (new URL(url).origin === origin) return attempt(new URL(url), init);
      const message = `The server redirects away from ${origin}`;
      throw new ToolrailError("UPSTREAM_ERROR", message, "Ask a person to check its address.", { delivery: "unknown" });
    },
    close: dispatchers.close,
  };
}

function toFetchError(error: Error, url: URL): ToolrailError {
  const cause: NodeJS.ErrnoException = error.cause instanceof Error ? error.cause : error;
  const { code, message, nextStep, wasNotDelivered } = toTransportError(cause, url);
  const delivery: Delivery = wasNotDelivered || BEFORE_SENDING.test(String(cause.code)) ? "not_sent" : "unknown";
  return new ToolrailError(code, message, nextStep, { delivery });
}

function limitBodySize({ body, status, headers }: Response): Response {
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      bytes += chunk.length;
      if (bytes <= MAX_BODY_BYTES) return controller.enqueue(chunk);
      const { code, message, nextStep } = bodyTooLarge(MAX_BODY_BYTES);
      controller.error(new ToolrailError(code, message, nextStep, { delivery: "unknown" }));
    },
  });
  return new Response(body?.pipeThrough(counter), { status, headers: [...headers] });
}
