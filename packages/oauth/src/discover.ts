import { isRecord, ToolrailError } from "@toolrail/error-shape";
import * as oauth from "oauth4webapi";
import { type OAuthSettings, requestOptions } from "./issuer.ts";

/**
 * Finds how to sign in to a protected resource, such as a remote MCP server, from its metadata (RFC 9728) and that of its
 * authorization server (RFC 8414 or OpenID Connect). It returns the `auth` entry to pin, or undefined if there is none.
 */
export async function discoverSignIn(address: string, send: typeof fetch = fetch): Promise<OAuthSettings | undefined> {
  const url = new URL(address);
  const isSecure = (other: unknown): other is string =>
    typeof other === "string" && URL.canParse(other) && ["https:", url.protocol].includes(new URL(other).protocol);
  const { metadata, scope } = await readResource(url, send);
  const resource = isSecure(metadata?.resource) ? metadata.resource : undefined;
  // Otherwise a server could ask for a token that is meant for another one.
  if (metadata && !(resource && covers(new URL(resource), url))) throw unusable(url, "describes another resource");

  // Servers from before resource metadata are their own authorization server.
  const [issuer = url.origin] = texts(metadata?.authorization_servers);
  if (!isSecure(issuer)) throw unusable(url, "names an authorization server without https");
  const server = (await readIssuer(issuer, "oauth2", send)) ?? (await readIssuer(issuer, "oidc", send));
  if (!server) return undefined;
  const endpoints = {
    authorization_url: server.authorization_endpoint,
    device_authorization_url: server.device_authorization_endpoint,
    registration_url: server.registration_endpoint,
    revocation_url: server.revocation_endpoint,
  };
  const given = Object.entries(endpoints).filter(([, endpoint]) => endpoint !== undefined);
  if (!isSecure(server.token_endpoint) || !given.every(([, endpoint]) => isSecure(endpoint)))
    throw unusable(url, "names an endpoint without https");

  const wanted = scope?.split(" ") ?? texts(metadata?.scopes_supported);
  // Asking for offline_access alone would replace the server's default scopes.
  const offline = wanted.length > 0 && server.scopes_supported?.includes("offline_access") ? ["offline_access"] : [];
  const scopes = [...new Set([...wanted, ...offline])].filter(Boolean);
  return {
    type: "oauth2",
    flow: endpoints.authorization_url ? "authorization_code" : "device_code",
    issuer: server.issuer,
    token_url: server.token_endpoint,
    ...Object.fromEntries(given),
    resource: resource ?? url.origin + url.pathname,
    ...(scopes.length > 0 && { scopes }),
  };
}

/** Reads the metadata that the resource's challenge points to, or else that at a well-known path. */
async function readResource(url: URL, send: typeof fetch) {
  const request = (target: string | URL, method = "GET") =>
    send(target, { method, redirect: "manual", signal: requestOptions(send).signal }).catch(() => undefined);
  const refusal = await request(url, "POST");
  await refusal?.body?.cancel();
  const challenge = refusal?.headers.get("www-authenticate") ?? "";
  const parameter = (name: string) => new RegExp(`\\b${name}="([^"]*)"`, "i").exec(challenge)?.[1];
  const named = parameter("resource_metadata") ?? "";
  const wellKnown = `${url.origin}/.well-known/oauth-protected-resource`;
  const places = [named, wellKnown + url.pathname.replace(/\/$/, ""), wellKnown];
  for (const place of new Set(
    places.filter((each) => each.startsWith(`${url.origin}/`) || each.startsWith("https://")),
  )) {
    const response = await request(place);
    const metadata: unknown = await response?.json().catch(() => undefined);
    if (response?.ok && isRecord(metadata) && "resource" in metadata) return { metadata, scope: parameter("scope") };
  }
  return { scope: parameter("scope") };
}

function readIssuer(issuer: string, algorithm: "oauth2" | "oidc", send: typeof fetch) {
  return oauth
    .discoveryRequest(new URL(issuer), { ...requestOptions(send), algorithm })
    .then((response) => oauth.processDiscoveryResponse(new URL(issuer), response))
    .catch(() => undefined);
}

const texts = (value: unknown) => (Array.isArray(value) ? value.filter((each) => typeof each === "string") : []);

const covers = (resource: URL, url: URL) =>
  resource.origin === url.origin && `${url.pathname}/`.startsWith(resource.pathname.replace(/\/?$/, "/"));

function unusable(url: URL, reason: string): ToolrailError {
  const nextStep = "Give it a token with --auth-env, or write its auth in a schema file.";
  return new ToolrailError("LOGIN_FAILED", `The sign-in metadata of ${url.origin} ${reason}`, nextStep);
}
