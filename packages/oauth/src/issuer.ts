// Requests to an authorization server. No error from here repeats what it sent, since that could hold a token.
import { isRecord, ToolrailError } from "@toolrail/error-shape";
import type { Auth } from "@toolrail/schema-core";
import * as oauth from "oauth4webapi";

const TIMEOUT_SECONDS = 20;
const MAX_MARGIN_SECONDS = 60;

/** An `auth` entry of type `oauth2`. */
export type OAuthSettings = Extract<Auth, { type: "oauth2" }>;

/** The application that a person signs in to. */
export type Client = { id: string; secret?: string };

/** What a token endpoint gave. `subject` identifies the user, if the server said who that is. */
export type Tokens = { value: string; refresh_token?: string; refresh_at?: number; subject?: string };

export function toServer(settings: OAuthSettings): oauth.AuthorizationServer {
  return {
    issuer: settings.issuer ?? new URL(settings.token_url).origin,
    token_endpoint: settings.token_url,
    device_authorization_endpoint: settings.device_authorization_url,
    registration_endpoint: settings.registration_url,
    revocation_endpoint: settings.revocation_url,
  };
}

/** The library's own version also escapes `-`, `_` and `.`, which servers that do not decode the header then refuse. */
function secretInHeader(secret: string): oauth.ClientAuth {
  return (_server, { client_id }, _body, headers) =>
    headers.set("authorization", `Basic ${btoa([client_id, secret].map(encodeURIComponent).join(":"))}`);
}

/** The first three arguments of the library's requests. */
export function toParties(settings: OAuthSettings, { id, secret }: Client) {
  const withSecret = settings.client_auth === "basic" ? secretInHeader : oauth.ClientSecretPost;
  return [toServer(settings), { client_id: id }, secret ? withSecret(secret) : oauth.None()] as const;
}

export function requestOptions(send: typeof fetch, resource?: string) {
  return {
    [oauth.customFetch]: (url: string, init: object) => send(url, init),
    // A person wrote or pinned these URLs, and discovery has its own check.
    [oauth.allowInsecureRequests]: true,
    signal: AbortSignal.timeout(TIMEOUT_SECONDS * 1000),
    additionalParameters: resource ? { resource } : undefined,
  };
}

/** Sends a request to the token endpoint, and reads its reply. */
export async function requestTokens(
  settings: OAuthSettings,
  client: Client,
  request: () => Promise<Response>,
): Promise<Tokens> {
  const sentAt = Date.now();
  const response = await request();
  const json: unknown = await response.json().catch(() => undefined);
  const { id_token, ...body } = isRecord(json) ? json : ({} as Record<string, unknown>);
  // Some servers report errors with status 200, or leave out token_type. The ID token only labels the account.
  const status = body.error && response.status < 500 ? 400 : response.status;
  const standard = Response.json({ ...body, token_type: "bearer" }, { status });
  const tokens = await oauth.processGenericTokenEndpointResponse(
    toServer(settings),
    { client_id: client.id },
    standard,
  );
  const seconds = tokens.expires_in;
  return {
    value: tokens.access_token,
    refresh_token: tokens.refresh_token,
    refresh_at: seconds ? sentAt + (seconds - Math.min(seconds / 4, MAX_MARGIN_SECONDS)) * 1000 : undefined,
    subject: readSubject(id_token) ?? readSubject(tokens.access_token),
  };
}

export function refreshTokens(settings: OAuthSettings, client: Client, token: string, send: typeof fetch) {
  return requestTokens(settings, client, () =>
    oauth.refreshTokenGrantRequest(...toParties(settings, client), token, requestOptions(send, settings.resource)),
  );
}

/** Asks the server to revoke a token, and returns whether it did. */
export async function revokeToken(settings: OAuthSettings, client: Client, token: string, send: typeof fetch) {
  if (!settings.revocation_url) return false;
  return oauth
    .revocationRequest(...toParties(settings, client), token, requestOptions(send))
    .then(oauth.processRevocationResponse)
    .then(
      () => true,
      () => false,
    );
}

/** The issuer and subject of a JWT. It is not verified, so it must never decide what anyone may do. */
export function readSubject(token: unknown): string | undefined {
  try {
    const { iss, sub } = JSON.parse(Buffer.from(String(token).split(".")[1] ?? "", "base64url").toString());
    return sub ? JSON.stringify([iss, sub]) : undefined;
  } catch {
    return undefined;
  }
}

/** The OAuth error code in something thrown, such as `invalid_grant`. */
export function oauthErrorCode(thrown: unknown): string | undefined {
  const isOAuth = thrown instanceof oauth.ResponseBodyError || thrown instanceof oauth.AuthorizationResponseError;
  return isOAuth && /^[a-z_]{1,40}$/.test(thrown.error) ? thrown.error : undefined;
}

/** Says why a request to the authorization server failed. */
export function describeFailure(thrown: unknown): string {
  const code = oauthErrorCode(thrown);
  if (code === "access_denied") return "consent was denied";
  if (code === "invalid_grant") return "the code is expired or was already used";
  if (code === "expired_token") return "it was not completed in time";
  if (code) return `the authorization server answered ${code}`;
  const { cause } = Object(thrown);
  if (cause instanceof Response) return `the authorization server answered with status ${cause.status}`;
  const isUnreachable = thrown instanceof TypeError || thrown instanceof DOMException;
  return isUnreachable
    ? "the authorization server could not be reached"
    : "the authorization server's reply is not valid";
}

export function loginFailed(reason: string, nextStep = "Nothing was stored. Start the sign-in again."): ToolrailError {
  return new ToolrailError("LOGIN_FAILED", `The sign-in failed: ${reason}`, nextStep);
}

export function throwLoginFailed(thrown: unknown): never {
  throw thrown instanceof ToolrailError ? thrown : loginFailed(describeFailure(thrown));
}
