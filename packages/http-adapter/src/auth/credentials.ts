import { ToolrailError } from "@toolrail/error-shape";
import type { Auth, Credentials, Tool } from "@toolrail/schema-core";
import { pinnedSecrets } from "@toolrail/schema-core/calls";
import { isManaged, variablesOf } from "@toolrail/schema-core/http";
import { isFormType, isJsonType } from "../media-type.ts";
import type { HttpRequest } from "../request/build.ts";
import { hasControlCharacter } from "../request/checks.ts";
import { isSameQueryName, splitQuery, withQuery } from "../request/query.ts";
import { percentEncode } from "../request/text.ts";

/** The settings of an OAuth client, with its id and secret resolved. */
export type OAuthClient = { tokenUrl: string; id: string; secret: string; scopes: string[] };

/** One credential, and its place in a request. */
export type Credential = {
  /**
   * Where it goes. A pinned `argument` is already in the request. A `placeholder` replaces each occurrence of `name`.
   */
  in: "header" | "query" | "cookie" | "argument" | "placeholder";
  name: string;
  /** What goes before the value, such as `Bearer `. */
  prefix: string;
  /** For an OAuth `client`, this is empty until its token is fetched. */
  value: string;
  /** The strings to mask in replies. */
  secrets: string[];
  variables: string[];
  client?: OAuthClient;
};

const BEARER = { in: "header", name: "authorization", prefix: "Bearer " } as const;

/** Returns the credentials whose variables are set. If several go in the same place, the first is used. */
export function readCredentials(auth: readonly Auth[], credentials: Credentials): Credential[] {
  const found: Credential[] = [];
  for (const entry of auth) {
    const variables = variablesOf(entry);
    const values = variables.map((variable) => credentials(variable)?.trim() ?? "");
    if (values.includes("")) continue;
    const illegal = values.findIndex(
      (value) => hasControlCharacter(value) || (entry.type === "cookie" && /;/.test(value)),
    );
    if (illegal >= 0) throw illegalCredential(variables[illegal] ?? "");
    const credential = { variables, ...toCredential(entry, values) };
    if (!found.some((other) => other.in === credential.in && other.name === credential.name)) found.push(credential);
  }
  return found;
}

/** Returns a tool's pinned variables as a credential, so that they too are masked and never sent to another origin. */
export function pinnedCredentials(tool: Tool, credentials: Credentials): Credential[] {
  const secrets = pinnedSecrets(tool, credentials);
  return secrets.length > 0 ? [{ in: "argument", name: "", prefix: "", value: "", secrets, variables: [] }] : [];
}

/**
 * Returns the credential for each placeholder, given a map from placeholder to variable. Unset variables are skipped.
 */
export function readPlaceholders(variables: Record<string, string>, credentials: Credentials): Credential[] {
  return Object.entries(variables).flatMap(([name, env]) =>
    readCredentials([{ type: "header", name, env }], credentials).map((found) => ({
      ...found,
      in: "placeholder",
      name,
    })),
  );
}

/** Adds the credentials to a request, replacing any header, cookie or query parameter of the same name. */
export function attachCredentials(request: HttpRequest, credentials: Credential[]): HttpRequest {
  const placeholders = credentials.filter((credential) => credential.in === "placeholder");
  const filled = placeholders.reduce(fillPlaceholder, request);
  let { url } = filled;
  const headers = Object.assign({}, filled.headers);
  for (const { in: place, name, prefix, value } of credentials) {
    if (place === "header") {
      headers[name] = prefix + value;
    } else if (place === "cookie") {
      const others = headers.cookie
        ?.split(/;\s*/)
        .filter((cookie) => !isSameQueryName(cookie.split("=")[0] ?? "", name));
      headers.cookie = [...(others ?? []), `${name}=${value}`].join("; ");
    } else if (place === "query") {
      const others = splitQuery(url.search).filter((part) => !isSameQueryName(part.name, name));
      url = withQuery(url, [...others, { name, value, text: `${percentEncode(name)}=${percentEncode(value)}` }]);
    }
  }
  return { ...filled, url, headers };
}

export function toBase64(text: string): string {
  return Buffer.from(text).toString("base64");
}

function toCredential(entry: Auth, values: string[]): Omit<Credential, "variables"> {
  const [first = "", second = ""] = values;
  switch (entry.type) {
    case "bearer":
      return bearer(first);
    case "header":
      return { in: "header", name: entry.name.toLowerCase(), ...prefixed(entry.prefix ?? "", first) };
    case "basic":
      return { ...BEARER, prefix: "Basic ", ...basic(values.join(":")) };
    case "oauth2": {
      if (isManaged(entry)) return bearer(first);
      const client = { tokenUrl: entry.token_url, id: first, secret: second, scopes: entry.scopes ?? [] };
      return { ...BEARER, value: "", secrets: [second], client };
    }
    default:
      return { in: entry.type, name: entry.name, prefix: "", value: first, secrets: [first] };
  }
}

const bearer = (token: string) => ({ in: BEARER.in, name: BEARER.name, ...prefixed(BEARER.prefix, token) });

function prefixed(typed: string, given: string): Pick<Credential, "prefix" | "value" | "secrets"> {
  // A prefix such as `token` needs a space after it, but `Token token=` does not.
  const prefix = /[a-z\d]$/i.test(typed) ? `${typed} ` : typed;
  const value = given.toLowerCase().startsWith(prefix.toLowerCase()) ? given.slice(prefix.length).trim() : given;
  // Where the variable holds a scheme of its own, as in `token abc`, an API may echo only the last word.
  const lastWord = /^[a-z-]+ (\S{8,})$/i.exec(value)?.[1] ?? value;
  return { prefix, value, secrets: [value, lastWord] };
}

function basic(given: string): Pick<Credential, "value" | "secrets"> {
  const pair = given.includes(":") ? given : `${given}:`;
  const [username, password] = [pair.slice(0, pair.indexOf(":")), pair.slice(pair.indexOf(":") + 1)];
  // Some APIs take their key as the username, with an empty or dummy password.
  const isKey = password === "" || (/^(x|api_token|x-oauth-basic)$/i.test(password) && username.length >= 16);
  const value = toBase64(pair);
  return { value, secrets: [value, value.replace(/=+$/, ""), isKey ? username : password] };
}

function illegalCredential(variable: string): ToolrailError {
  return new ToolrailError(
    "INVALID_CREDENTIAL",
    `${variable} holds a line break or another character that a request cannot carry`,
    `Ask a person to set ${variable} to the credential alone, on one line.`,
  );
}

/** Replaces each occurrence of `name` in a request with `value`, escaped for its position. The origin cannot change. */
function fillPlaceholder(request: HttpRequest, { name, value }: { name: string; value: string }): HttpRequest {
  const fill = (text: string, written: string) => text.split(name).join(written);
  const { url, headers, body } = request;
  return {
    ...request,
    url: new URL(url.origin + fill(url.pathname + url.search, percentEncode(value))),
    headers: Object.fromEntries(Object.entries(headers).map(([header, text]) => [header, fill(text, value)])),
    ...(body && { body: Buffer.from(fill(body.toString(), inBody(value, headers["content-type"] ?? ""))) }),
  };
}

function inBody(value: string, contentType: string): string {
  if (isJsonType(contentType)) return JSON.stringify(value).slice(1, -1);
  return isFormType(contentType) ? percentEncode(value) : value;
}
