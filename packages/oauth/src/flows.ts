import { setTimeout as sleep } from "node:timers/promises";
import * as oauth from "oauth4webapi";
import {
  type Client,
  loginFailed,
  type OAuthSettings,
  oauthErrorCode,
  requestOptions,
  requestTokens,
  type Tokens,
  toParties,
  toServer,
} from "./issuer.ts";

const DEVICE_GRANT = "urn:ietf:params:oauth:grant-type:device_code";

/** What must be remembered, in secret, while a person is at the authorization server. */
export type Attempt = { client: Client; redirect_uri: string; state: string; verifier: string };

/** Where a person must go, and the code that they must type there, if any. */
export type Prompt = { url: string; code?: string };

/** Registers a client that has no secret (RFC 7591). Without `redirectUri`, it is for the device flow. */
export async function registerClient(
  settings: OAuthSettings,
  send: typeof fetch,
  redirectUri?: string,
): Promise<Client> {
  const isNative = !redirectUri || ["127.0.0.1", "localhost", "[::1]"].includes(new URL(redirectUri).hostname);
  const metadata = {
    client_name: "Toolrail",
    application_type: isNative ? "native" : "web",
    token_endpoint_auth_method: "none",
    redirect_uris: redirectUri ? [redirectUri] : [],
    response_types: redirectUri ? ["code"] : [],
    grant_types: [redirectUri ? "authorization_code" : DEVICE_GRANT, "refresh_token"],
  };
  const response = await oauth.dynamicClientRegistrationRequest(toServer(settings), metadata, requestOptions(send));
  if (response.status >= 400 && response.status < 500) {
    const nextStep = "Register an application with the provider, and set client_id under auth in the schema file.";
    throw loginFailed(
      `the authorization server refused to register a client, with status ${response.status}`,
      nextStep,
    );
  }
  const { client_id, client_secret } = await oauth.processDynamicClientRegistrationResponse(response);
  return { id: client_id, secret: typeof client_secret === "string" ? client_secret : undefined };
}

function scopeParameters({ scopes = [], scope_separator = " ", resource }: OAuthSettings): Record<string, string> {
  return { ...(scopes.length > 0 && { scope: scopes.join(scope_separator) }), ...(resource && { resource }) };
}

/** Starts the authorization code flow, with PKCE. */
export async function startCodeFlow(settings: OAuthSettings, client: Client, redirect_uri: string) {
  const [state, verifier] = [oauth.generateRandomState(), oauth.generateRandomCodeVerifier()];
  const url = new URL(settings.authorization_url ?? "");
  const parameters = {
    ...scopeParameters(settings),
    // OpenID Connect ignores offline_access unless consent is asked for.
    ...(settings.scopes?.includes("offline_access") && !url.searchParams.has("prompt") && { prompt: "consent" }),
    response_type: "code",
    client_id: client.id,
    redirect_uri,
    state,
    code_challenge: await oauth.calculatePKCECodeChallenge(verifier),
    code_challenge_method: "S256",
  };
  for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
  const attempt: Attempt = { client, redirect_uri, state, verifier };
  return { url: url.href, attempt };
}

/** Checks the query that the browser came back with, and exchanges its code. */
export async function finishCodeFlow(
  settings: OAuthSettings,
  { client, redirect_uri, state, verifier }: Attempt,
  query: URLSearchParams,
  send: typeof fetch,
): Promise<Tokens> {
  if (query.get("state") !== state) throw loginFailed("its state does not match the sign-in that was started");
  const answer = new URLSearchParams(query);
  if (!settings.issuer) answer.delete("iss");
  if (answer.has("iss") && answer.get("iss") !== settings.issuer) throw loginFailed("another issuer answered");
  const [server, self, authenticate] = toParties(settings, client);
  const checked = oauth.validateAuthResponse(server, self, answer, state);
  const options = requestOptions(send, settings.resource);
  return requestTokens(settings, client, () =>
    oauth.authorizationCodeGrantRequest(server, self, authenticate, checked, redirect_uri, verifier, options),
  );
}

/** Runs the device flow (RFC 8628) to its end. */
export async function runDeviceFlow(
  settings: OAuthSettings,
  client: Client,
  send: typeof fetch,
  onPrompt: (prompt: Prompt) => void,
  signal: AbortSignal,
): Promise<Tokens> {
  const parties = toParties(settings, client);
  const response = await oauth.deviceAuthorizationRequest(...parties, scopeParameters(settings), requestOptions(send));
  const device = await oauth.processDeviceAuthorizationResponse(parties[0], parties[1], response);
  onPrompt({ url: device.verification_uri_complete ?? device.verification_uri, code: device.user_code });
  let seconds = device.interval ?? 5;
  for (;;) {
    await sleep(seconds * 1000, undefined, { signal });
    try {
      return await requestTokens(settings, client, () =>
        oauth.deviceCodeGrantRequest(...parties, device.device_code, requestOptions(send, settings.resource)),
      );
    } catch (thrown) {
      const code = oauthErrorCode(thrown);
      if (code === "slow_down") seconds += 5;
      else if (code !== "authorization_pending") throw thrown;
    }
  }
}
