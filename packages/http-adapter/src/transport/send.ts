import { httpFailure } from "@toolrail/error-shape";
import { type CookieJar, createMasker, type ExecuteOptions, type Masker, type Tls } from "@toolrail/schema-core";
import type { Credential } from "../auth/credentials.ts";
import { createTokenCache } from "../auth/tokens.ts";
import { baseMediaType } from "../media-type.ts";
import type { HttpRequest } from "../request/build.ts";
import { createCookieSession } from "./cookies.ts";
import type { Deadline } from "./deadline.ts";
import { createDispatchers, type Env } from "./dispatchers.ts";
import { MAX_BODY_BYTES } from "./exchange.ts";
import { wasPartlyRun } from "./partly-run.ts";
import { type FinalResponse, followRedirects, type Purpose } from "./redirects.ts";

const MERGE_PATCH = "application/merge-patch+json";
const MAX_ATTEMPTS = 3;
const FIRST_WAIT_MILLISECONDS = 200;
const TRANSIENT_STATUSES = [408, 429, 500, 502, 503, 504];

/** How to send a request. */
export type SendOptions = {
  credentials: Credential[];
  cookies?: CookieJar;
  purpose: Purpose;
  tls: Tls | undefined;
  deadline: Deadline;
  /** The largest body to accept. It defaults to the limit for a call. */
  maxBytes?: number;
  isSameOriginOnly?: boolean;
  noRetry?: boolean;
  caller?: string;
  save?: ExecuteOptions["save"];
};

/** The final response, with a masker for every secret that was used to get it. */
export type TransportResponse = FinalResponse & { masker: Masker };

/**
 * Sends requests, with redirects, retries and OAuth tokens. `send` throws only if the request was not sent, or was
 * rejected with a 401.
 */
export type Transport = {
  send(request: HttpRequest, options: SendOptions): Promise<TransportResponse>;
  close(): Promise<void>;
};

export function createTransport(env: () => Env): Transport {
  const dispatchers = createDispatchers(env);
  const getToken = createTokenCache(dispatchers);

  async function send(request: HttpRequest, options: SendOptions): Promise<TransportResponse> {
    const { purpose, tls, deadline, maxBytes = MAX_BODY_BYTES, isSameOriginOnly, save, caller } = options;
    const connection = { dispatcher: dispatchers.get(tls), deadline, maxBytes, isSameOriginOnly, caller };
    const cookies = options.cookies && createCookieSession(options.cookies);
    const secretsOf = (credentials: Credential[]) => [
      ...credentials.flatMap(({ secrets }) => secrets),
      ...(cookies?.secrets ?? []),
    ];
    const run = (credentials: Credential[], sent = request) => {
      const download = save && { save, secrets: () => secretsOf(credentials) };
      const sendOnce = () => followRedirects(sent, credentials, purpose, { download, ...connection }, cookies);
      return purpose === "write" || options.noRetry ? sendOnce() : withRetries(sendOnce, deadline);
    };
    const withToken = async (credential: Credential): Promise<Credential> => {
      if (!credential.client || deadline.error) return credential;
      const value = await getToken(credential.client, tls, deadline, credential.value);
      return { ...credential, value, secrets: [...credential.secrets, value] };
    };

    const usesTokens = options.credentials.some(({ client }) => client);
    let credentials = usesTokens ? await Promise.all(options.credentials.map(withToken)) : options.credentials;
    let response = await run(credentials);
    if (usesTokens && asksForNewToken(response, purpose)) {
      credentials = await Promise.all(credentials.map(withToken));
      response = await run(credentials);
    }
    // Nothing was done after a 415. Documents often say plain JSON where the server insists on a merge patch.
    if (asksForMergePatch(request, response))
      response = await run(credentials, { ...request, headers: { ...request.headers, "content-type": MERGE_PATCH } });
    return { masker: createMasker(secretsOf(credentials)), ...response };
  }

  return { send, close: dispatchers.close };
}

/** After a 401, even a write can be sent again, unless the response shows that it was carried out. */
function asksForNewToken(response: FinalResponse, purpose: Purpose): boolean {
  if (response.status !== 401 || response.hasLeftOrigin || response.sawSeeOther) return false;
  return purpose !== "write" || !wasPartlyRun(response);
}

function asksForMergePatch({ method, headers }: HttpRequest, response: FinalResponse): boolean {
  if (response.status !== 415 || response.redirects > 0 || method !== "PATCH") return false;
  const isNamed = response.headers["accept-patch"]?.includes(MERGE_PATCH) || response.body.includes(MERGE_PATCH);
  return isNamed && baseMediaType(headers["content-type"] ?? "") === "application/json";
}

async function withRetries(sendOnce: () => Promise<FinalResponse>, deadline: Deadline): Promise<FinalResponse> {
  let wasSent = false;
  for (let attempt = 1; ; attempt++) {
    const response = await sendOnce();
    wasSent ||= response.wasSent || response.redirects > 0;
    const wait = attempt < MAX_ATTEMPTS ? waitBeforeRetry(response, attempt) : undefined;
    if (wait === undefined || wait >= deadline.millisecondsLeft()) return { ...response, wasSent };
    await deadline.sleep(wait);
  }
}

function waitBeforeRetry({ status, headers, error }: FinalResponse, attempt: number): number | undefined {
  if (!(status >= 300 ? TRANSIENT_STATUSES.includes(status) : error?.isTransient)) return undefined;
  const retryAfterSeconds = httpFailure({ status, headers, isWrite: false }).error.retry_after_seconds ?? 0;
  const backOff = FIRST_WAIT_MILLISECONDS * 2 ** (attempt - 1) * (0.75 + Math.random() / 2);
  return Math.max(retryAfterSeconds * 1000, backOff);
}
