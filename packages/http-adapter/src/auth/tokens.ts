import { isRecord, ToolrailError } from "@toolrail/error-shape";
import { createMasker, type Tls } from "@toolrail/schema-core";
import { decodeReply, upstreamDetails } from "../reply/decode.ts";
import { COMMON_HEADERS } from "../request/build.ts";
import { hasControlCharacter } from "../request/checks.ts";
import { percentEncode } from "../request/text.ts";
import { type Deadline, startDeadline } from "../transport/deadline.ts";
import type { Dispatchers } from "../transport/dispatchers.ts";
import { exchange } from "../transport/exchange.ts";
import type { Exchange } from "../transport/types.ts";
import { type OAuthClient, toBase64 } from "./credentials.ts";

const TIMEOUT_SECONDS = 30;
const MAX_BYTES = 2 ** 20;
const MAX_MARGIN_SECONDS = 30;

type Token = { value: string; expiresAt: number };
type Entry = { fetched: Promise<Token>; token?: Token };

/** Returns a client's access token. It fetches a new one if the cached token has expired or equals `rejected`. */
export type GetToken = (
  client: OAuthClient,
  tls: Tls | undefined,
  deadline: Deadline,
  rejected?: string,
) => Promise<string>;

/** Creates a cache of OAuth 2.0 client-credentials tokens. Concurrent calls for one client share a single fetch. */
export function createTokenCache(dispatchers: Dispatchers): GetToken {
  const entries = new Map<string, Entry>();
  const start = (key: string, client: OAuthClient, tls: Tls | undefined) => {
    const entry: Entry = { fetched: fetchToken(client, tls, dispatchers) };
    entries.set(key, entry);
    entry.fetched.then(
      (token) => Object.assign(entry, { token }),
      () => entries.delete(key),
    );
    return entry;
  };
  return async (client, tls, deadline, rejected) => {
    const key = JSON.stringify([client, tls]);
    const known = entries.get(key);
    const token = known?.token;
    if (token && token.expiresAt > Date.now() && token.value !== rejected) return token.value;
    // The fetch has a deadline of its own, so that a caller who gives up does not fail the others who wait for it.
    const { fetched } = known && !token ? known : start(key, client, tls);
    return (await deadline.race(fetched)).value;
  };
}

async function fetchToken(client: OAuthClient, tls: Tls | undefined, dispatchers: Dispatchers): Promise<Token> {
  const dispatcher = dispatchers.get(tls);
  const deadline = startDeadline(TIMEOUT_SECONDS);
  const post = (headers: Record<string, string>, fields: Record<string, string>) => {
    const form = new URLSearchParams({ grant_type: "client_credentials", ...fields });
    if (client.scopes.length > 0) form.set("scope", client.scopes.join(" "));
    const request = {
      method: "POST",
      url: new URL(client.tokenUrl),
      headers: { ...COMMON_HEADERS, ...headers, "content-type": "application/x-www-form-urlencoded" },
      body: Buffer.from(form.toString()),
    };
    return exchange(request, { dispatcher, deadline, maxBytes: MAX_BYTES });
  };
  const pair = toBase64(`${percentEncode(client.id)}:${percentEncode(client.secret)}`);
  try {
    let response = await post({ authorization: `Basic ${pair}` }, {});
    // RFC 6749 requires servers to accept Basic authentication, but many accept the secret only in the body.
    if (response.status === 400 || response.status === 401) {
      response = await post({}, { client_id: client.id, client_secret: client.secret });
    }
    return readToken(response, [client.secret, pair]);
  } finally {
    deadline.end();
  }
}

function readToken(response: Exchange, secrets: string[]): Token {
  const { status, error } = response;
  if (error) throw new ToolrailError(error.code, `No OAuth token could be fetched. ${error.message}`, error.nextStep);
  if (status >= 300) {
    const isTransient = status === 429 || status >= 500;
    throw new ToolrailError(
      "UPSTREAM_ERROR",
      `The OAuth token endpoint answered ${status}`,
      isTransient
        ? "Wait a little, then call again."
        : "Ask a person to check token_url, the client's id and secret, and the scopes.",
      upstreamDetails(response, createMasker(secrets)),
    );
  }
  const { data } = decodeReply(response, createMasker([]));
  const { access_token: value, expires_in } = isRecord(data) ? data : ({} as Record<string, unknown>);
  if (typeof value !== "string" || value === "" || hasControlCharacter(value)) {
    const message = "The OAuth token endpoint sent no usable access_token";
    throw new ToolrailError("UPSTREAM_ERROR", message, "Ask a person to check token_url.");
  }
  // A token with no stated lifetime is kept until the API refuses it.
  const seconds = Number(expires_in) || Number.POSITIVE_INFINITY;
  return { value, expiresAt: Date.now() + (seconds - Math.min(seconds / 10, MAX_MARGIN_SECONDS)) * 1000 };
}
