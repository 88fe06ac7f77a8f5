import type { Auth } from "@toolrail/schema-core";
import { listOperations, type Operation } from "./document/operations.ts";
import { type ApiDocument, createApiDocument, ifReadable } from "./document/references.ts";
import { oneLine } from "./prose.ts";
import { AUTHORIZATION, declaredParameters, slotOf } from "./request/parameters.ts";
import { deriveAuth } from "./service/derive-auth.ts";
import { type Method, readOpenIdUrls, readSchemes } from "./service/schemes.ts";
import { expand, originOf, readServers, type Server, variablesIn } from "./service/servers.ts";
import { type Json, recordOf } from "./values.ts";

/** What a schema file pins about a document, so that a later version of it cannot change where credentials go. */
export type Inspection = {
  description: string;
  /** The main server's origin, then those of operations' own servers. They may hold `{variable}` templates. */
  origins: string[];
  /** The defaults of the variables in `origins`. */
  server_variables: Record<string, string>;
  auth: Auth[];
  /** The configuration URL of each OpenID Connect scheme in `auth`, by the scheme's name. */
  openid_urls: Map<string, string>;
  /** Notes for the person who adds the document. */
  notes: string[];
};

/** A document's title on one line; empty if it has none. */
export function titleOf(value: unknown): string {
  return oneLine(infoOf(value).title);
}

/**
 * Returns the schema file settings that a bundled document suggests. `documentUrl` is where it was fetched from, and
 * `discovered` has the sign-ins of its OpenID Connect schemes.
 */
export function inspectOpenApi(
  value: unknown,
  options: { namespace: string; documentUrl?: string; discovered?: Map<string, Method> },
): Inspection {
  const api = createApiDocument(recordOf(value));
  const { operations } = listOperations(api);
  const { origins, server_variables, main } = originsToPin(api.root, operations, options.documentUrl);
  const serverUrl = main.origin && `${main.origin}${main.prefix}/`;
  const schemes = new Map([...readSchemes(api, serverUrl), ...(options.discovered ?? [])]);
  const { auth, unsendable } = deriveAuth(api, operations, options.namespace, schemes);
  const openid_urls = new Map(
    readOpenIdUrls(api, serverUrl).filter(([name]) => auth.some(({ scheme }) => scheme === name)),
  );
  const notes = [
    ...(main.unset ? [`The server variable ${main.unset} has no default: set it under server_variables.`] : []),
    ...(auth.length === 0 && operations.some((operation) => takesAuthorization(operation, api))
      ? ["The document asks for an Authorization header but has no security scheme: set auth in the schema file."]
      : []),
    ...unsendable.map((name) => `The security scheme ${oneLine(name)} is undefined, or of a kind that cannot be sent.`),
    ...auth.flatMap((entry) =>
      entry.type === "oauth2" ? `The client id and secret are sent to ${entry.token_url}.` : [],
    ),
    ...auth.flatMap((entry) =>
      entry.type === "oauth2" && entry.flow
        ? `To sign in with a browser in place of ${entry.env}, set ${entry.client_id_env} and run toolrail login ${options.namespace}.`
        : [],
    ),
  ];
  return {
    description: descriptionOf(value),
    origins,
    server_variables,
    auth,
    openid_urls,
    notes: [...new Set(notes)],
  };
}

function takesAuthorization(operation: Operation, api: ApiDocument): boolean {
  const parameters = ifReadable(() => declaredParameters(operation, api, () => {})) ?? [];
  return parameters.some((parameter) => slotOf(parameter.in, parameter.name) === AUTHORIZATION);
}

export function descriptionOf(value: unknown): string {
  const { summary, description } = infoOf(value);
  return titleOf(value) || oneLine(summary) || oneLine(description);
}

function infoOf(value: unknown): Json {
  const root = recordOf(value);
  return recordOf(ifReadable(() => createApiDocument(root).follow(root.info)));
}

/** The origins that a document's operations use, the main one first, with the defaults of their variables. */
function originsToPin(root: Json, operations: Operation[], documentUrl?: string) {
  const { main, servers } = readServers(root, operations, { documentUrl });
  const all = [...new Set([main, ...servers])];
  const conflicting = conflictingVariables(all);
  const templated = new Set(all.filter((server) => keepsTemplate(server, conflicting)));
  const origins = all.flatMap((server) => (templated.has(server) ? server.template : (server.origin ?? [])));
  const variables = [...templated].flatMap(({ template, defaults }) =>
    Object.entries(defaults).filter(([name]) => variablesIn(template).includes(name)),
  );
  return { origins: [...new Set(origins)], server_variables: Object.fromEntries(variables), main };
}

/** Variables that servers give different defaults. Pinning one would override them all with a single value. */
function conflictingVariables(servers: Server[]): Set<string> {
  const entries = servers.flatMap(({ defaults }) => Object.entries(defaults));
  const last = new Map(entries);
  return new Set(entries.filter(([name, value]) => last.get(name) !== value).map(([name]) => name));
}

function keepsTemplate({ origin, template, defaults, unset }: Server, conflicting: Set<string>): boolean {
  const names = variablesIn(template);
  if (unset) return /^(https?:\/\/|\{)[^@]*$/i.test(template);
  if (!origin || names.length === 0 || names.some((name) => conflicting.has(name))) return false;
  return originOf(expand(template, defaults)) === origin;
}
