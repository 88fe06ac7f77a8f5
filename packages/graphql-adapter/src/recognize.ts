// Tells GraphQL from other inputs without loading the GraphQL library.
import { isRecord, toFailure, valueAt } from "@toolrail/error-shape";
import type { AddInput } from "@toolrail/schema-core";
import { isUrl } from "@toolrail/schema-core/files";

/** What a GraphQL endpoint answers to a GET with no query. */
const ENDPOINT_STATUSES = [400, 401, 403, 405, 422];

export const withoutQuery = (location: string) => (isUrl(location) ? location.replace(/[?#].*/s, "") : location);

export const isSdlFile = (location: string) => /[^/]\/.*\.(graphqls?|gql|sdl)$/i.test(withoutQuery(location));

export const isEndpointUrl = (location: string) =>
  isUrl(location) && /[^/]\/(graphql|gql)(\.json|\/v?[\d.-]+)?\/?$/i.test(withoutQuery(location));

/** The `__schema` of an introspection result, with or without the `data` around it. */
export const findIntrospection = (value: unknown) =>
  [valueAt(value, ["__schema"]), valueAt(value, ["data", "__schema"])].find(isRecord);

export const hasErrors = (body: unknown) => Array.isArray(valueAt(body, ["errors"]));

/** Whether an input is GraphQL, or a URL whose answer to a GET makes it worth asking. */
export function mayBeGraphql(input: AddInput): input is AddInput & { location: string } {
  if (input.kind === "command" || input.kind === "schema-file") return false;
  const { location } = input;
  if (isUrl(location) && (!URL.canParse(location) || new URL(location).username || new URL(location).password))
    return false;
  if (input.kind === "url" || input.kind === "path") return isSdlFile(location) || isEndpointUrl(location);
  if (input.kind === "document" && findIntrospection(input.document.value)) return true;
  if (!isUrl(location) || /\.(json|ya?ml)$/i.test(withoutQuery(location))) return false;
  // Many endpoints answer a GET with a page for trying queries, which is read as text or not at all.
  if (input.kind === "document") return hasErrors(input.document.value) || typeof input.document.value === "string";
  const { code, status = 0 } = toFailure(input.error).error;
  return code === "INVALID_FILE" || ENDPOINT_STATUSES.includes(status);
}
