import { HTTP_TOKEN } from "../document/operations.ts";
import { type ApiDocument, ifReadable } from "../document/references.ts";
import { isReservedHeader } from "../request/parameters.ts";
import { defined, type Json, recordOf, textOf, textsOf } from "../values.ts";
import { originOf } from "./servers.ts";

/** How one of a document's security schemes is sent: an `Auth` that has no variables yet. */
export type Method =
  | { type: "bearer" }
  | { type: "basic" }
  | { type: "header"; name: string; prefix?: string }
  | { type: "query" | "cookie"; name: string }
  | OAuthMethod;

type OAuthMethod = { type: "oauth2"; token_url: string; scopes?: string[] } & (
  | { flow?: "authorization_code"; authorization_url?: string }
  | { flow: "device_code"; device_authorization_url: string }
);

const QUOTED_PREFIX = /\b(?:prepend|prefix|preced)\w*\b[^."'`]{0,40}["'`]([A-Za-z][\w-]{0,30}) ?["'`]/i;
const QUOTED_BEFORE_PREFIX = /["'`]([A-Za-z][\w-]{0,30}) ?["'`] (?:as (?:a |the )?)?prefix/i;

/** The document's security schemes by name; `undefined` for one that cannot be sent. */
export function readSchemes(api: ApiDocument, serverUrl?: string): Map<string, Method | undefined> {
  return new Map(declaredSchemes(api).map(([name, scheme]) => [name, methodOf(name, scheme, serverUrl)]));
}

/** The names of the document's OpenID Connect schemes, each with the URL of its provider's configuration. */
export function readOpenIdUrls(api: ApiDocument, serverUrl?: string): [string, string][] {
  return declaredSchemes(api).flatMap(([name, { type, openIdConnectUrl }]): [string, string][] => {
    const url = textOf(type).toLowerCase() === "openidconnect" && resolveUrl(openIdConnectUrl, serverUrl);
    return url ? [[name, url]] : [];
  });
}

/** The sign-in that an OpenID Connect provider's configuration, fetched from `url`, describes. */
export function openIdMethod(configuration: Json, url: string): Method | undefined {
  const secure = (endpoint: unknown) =>
    ["https:", new URL(url).protocol].some((protocol) => textOf(endpoint).startsWith(protocol)) && endpoint;
  const flow = {
    authorizationUrl: secure(configuration.authorization_endpoint),
    deviceAuthorizationUrl: secure(configuration.device_authorization_endpoint),
    tokenUrl: secure(configuration.token_endpoint),
  };
  const method = oauthMethod({ flows: { authorizationCode: flow, deviceAuthorization: flow } });
  const offline = textsOf(configuration.scopes_supported).filter((scope) => scope === "offline_access");
  return method && { ...method, scopes: ["openid", ...offline] };
}

function declaredSchemes(api: ApiDocument): [string, Json][] {
  const follow = (value: unknown) => recordOf(ifReadable(() => api.follow(value)));
  const declared = follow(follow(api.root.components).securitySchemes ?? api.root.securityDefinitions);
  return Object.entries(declared).map(([name, scheme]) => [name, follow(scheme)]);
}

function resolveUrl(value: unknown, serverUrl?: string): string | undefined {
  const written = textOf(value);
  const url =
    written && !/[{}]/.test(written) && URL.canParse(written, serverUrl) ? new URL(written, serverUrl).href : "";
  return originOf(url) ? url : undefined;
}

function methodOf(name: string, scheme: Json, serverUrl?: string): Method | undefined {
  const type = textOf(scheme.type === "http" ? scheme.scheme : scheme.type).toLowerCase();
  if (type === "basic") return { type };
  if (type === "bearer" || type === "openidconnect") return { type: "bearer" };
  if (type === "apikey") return keyMethod(name, scheme);
  if (type === "oauth2") return oauthMethod(scheme, serverUrl) ?? { type: "bearer" };
  // Any other HTTP scheme that needs no challenge is its name and then a token.
  const isPlain =
    scheme.type === "http" && HTTP_TOKEN.test(type) && !/^(digest|negotiate|ntlm|oauth|mutual|scram|hoba)/.test(type);
  return isPlain ? { type: "header", name: "Authorization", prefix: `${textOf(scheme.scheme)} ` } : undefined;
}

function keyMethod(schemeName: string, scheme: Json): Method | undefined {
  const name = textOf(scheme.name);
  const place = textOf(scheme.in).toLowerCase();
  if (name && (place === "query" || place === "cookie")) return { type: place, name };
  if (place !== "header" || !HTTP_TOKEN.test(name) || isReservedHeader(name)) return undefined;
  if (name.toLowerCase() !== "authorization") return { type: "header", name };
  // These sign each request, so no fixed value can stand in for them.
  if (/sigv4|awsS3/i.test(textOf(scheme["x-amazon-apigateway-authtype"]))) return undefined;

  const description = textOf(scheme.description).slice(0, 2000);
  const [, word] = QUOTED_PREFIX.exec(description) ?? QUOTED_BEFORE_PREFIX.exec(description) ?? [];
  if (/bearer/i.test(word ?? "") || (!word && /bearer|jwt/i.test(`${schemeName} ${description}`)))
    return { type: "bearer" };
  return defined<Method>({ type: "header", name, prefix: word && `${word} ` });
}

/** Prefers the flow that needs no person. */
function oauthMethod(scheme: Json, serverUrl?: string): OAuthMethod | undefined {
  const flow = (name: string, inSwagger?: string) =>
    inSwagger && scheme.flow === inSwagger ? scheme : recordOf(recordOf(scheme.flows)[name]);
  const resolve = (value: unknown) => resolveUrl(value, serverUrl);
  const own = resolve(flow("clientCredentials", "application").tokenUrl);
  if (own) return { type: "oauth2", token_url: own };

  const code = flow("authorizationCode", "accessCode");
  const [authorization_url, token_url] = [resolve(code.authorizationUrl), resolve(code.tokenUrl)];
  if (authorization_url && token_url)
    return { type: "oauth2", flow: "authorization_code", authorization_url, token_url };

  const device = flow("deviceAuthorization");
  const [start, poll] = [resolve(device.deviceAuthorizationUrl), resolve(device.tokenUrl)];
  return start && poll
    ? { type: "oauth2", flow: "device_code", device_authorization_url: start, token_url: poll }
    : undefined;
}
