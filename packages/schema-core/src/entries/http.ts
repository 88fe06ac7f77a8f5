// The parts of the `http` binding, for what makes or sends its requests.
export { authEntries, COOKIES, credentialSource, findManaged, isManaged, variablesOf } from "../auth.ts";
export {
  type HttpBody,
  type HttpParameter,
  isJsonPatch,
  isTransportHeader,
  type ParameterStyle,
  pathArguments,
  pathShape,
  type Serialization,
  sharedBinding,
} from "../http-binding.ts";
export type { HttpRelay, Relayed, WrittenRequest } from "../http-relay.ts";
export { collectionNames, normalizeName, URL_FIELDS } from "../related.ts";
export { FILE_PART } from "../schema-file/file-parts.ts";
export type { Paging } from "../schema-file/tool-formats.ts";
export type { ChildCollection } from "../undo.ts";
