import { HTTP_TOKEN } from "../document/operations.ts";
import { type ApiDocument, ifReadable } from "../document/references.ts";
import { isReservedHeader } from "../request/parameters.ts";
import { defined, type Json, recordOf, textOf } from "../values.ts";
import { originOf } from "./servers.ts";

/** How one of a document's security schemes is sent: an `Auth` that has no variables yet. */
export type Method =
  | { type: "bearer" }
  | { type: "basic" }
  | { type: "header"; name: string; prefix?: string }
  | { type: "query" | "cookie"; name: string }
  | { type: "oauth2"; token_url: string; flow?: "authorization_code"; authorization_url?: string }
  | { type: "oauth2"; token_url: string; flow: "device_code"; device_authorization_url: string };

const QUOTED_PREFIX = /\b(?:prepend|prefix|preced)\w*\b[^."'`]{0,40}["'`]([A-Za-z][\w-]{0,30}) ?["'`]/i;
const QUOTED_BEFORE_PREFIX = /["'`]([A-Za-z][\w-]{0,30}) ?["'`] (?:as (?:a |the )?)?prefix/i;

/** The document's security schemes by name; `undefined` for one that cannot be sent. */
export function readSchemes(api: ApiDocument, serverUrl?: string): Map<string, Method | undefined> {
  const follow = (value: unknown) => recordOf(ifReadable(() => api.follow(value)));
  const declared = follow(follow(api.root.components).securitySchemes ?? api.root.securityDefinitions);
  return new Map(Object.entries(declared).map(([name, scheme]) => [name, methodOf(name, follow(scheme), serverUrl)]));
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
function oauthMethod(scheme: Json, serverUrl?: string): Method | undefined {
  const flow = (name: string, inSwagger?: string) =>
    inSwagger && scheme.flow === inSwagger ? scheme : recordOf(recordOf(scheme.flows)[name]);
  const resolve = (value: unknown) => {
    const written = textOf(value);
    const url =
      written && !/[{}]/.test(written) && URL.canParse(written, serverUrl) ? new URL(written, serverUrl).href : "";
    return originOf(url) ? url : undefined;
  };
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
