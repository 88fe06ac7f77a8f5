import type { Auth } from "@toolrail/schema-core";
import { listOperations, type Operation } from "./document/operations.ts";
import { type ApiDocument, createApiDocument, ifReadable } from "./document/references.ts";
import { oneLine } from "./prose.ts";
import { AUTHORIZATION, declaredParameters, slotOf } from "./request/parameters.ts";
import { deriveAuth } from "./service/derive-auth.ts";
import { originsToPin } from "./service/pins.ts";
import { type Json, recordOf } from "./values.ts";

/** What a schema file pins about a document, so that a later version of it cannot change where credentials go. */
export type Inspection = {
  description: string;
  /** The main server's origin, then those of operations' own servers. They may hold `{variable}` templates. */
  origins: string[];
  /** The defaults of the variables in `origins`. */
  server_variables: Record<string, string>;
  auth: Auth[];
  /** Notes for the person who adds the document. */
  notes: string[];
};

/** A document's title on one line; empty if it has none. */
export function titleOf(value: unknown): string {
  return oneLine(infoOf(value).title);
}

/** Returns the schema file settings that a bundled document suggests. `documentUrl` is where it was fetched from. */
export function inspectOpenApi(value: unknown, options: { namespace: string; documentUrl?: string }): Inspection {
  const api = createApiDocument(recordOf(value));
  const { operations } = listOperations(api);
  const { origins, server_variables, main } = originsToPin(api.root, operations, options.documentUrl);
  const { auth, unsendable } = deriveAuth(
    api,
    operations,
    options.namespace,
    main.origin && `${main.origin}${main.prefix}/`,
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
  ];
  return { description: descriptionOf(value), origins, server_variables, auth, notes: [...new Set(notes)] };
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
