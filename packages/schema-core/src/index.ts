export { checkArguments } from "./arguments/check.ts";
export { exampleFor } from "./arguments/example.ts";
export { findIssues } from "./arguments/validate.ts";
export type * from "./catalog.ts";
export { type CallCheck, callCheckFormat } from "./files/call-check.ts";
export { checkFormat, problemAt } from "./files/check-format.ts";
export { type Document, parseDocument, readDocument } from "./files/document.ts";
export { keyword, mapping, oneOrMany, strictMapping } from "./files/fields.ts";
export { formatProblem, invalidFile, toProblem } from "./files/problems.ts";
export { decodeText, MOST_DOCUMENT_BYTES, readText, withLineFeeds } from "./files/text.ts";
export * from "./grade.ts";
export * from "./http-binding.ts";
export type * from "./http-relay.ts";
export type * from "./interfaces.ts";
export { jsonBytes, parseArguments, parseJson, passedLimit, stringifyJson, toPlainJson } from "./json.ts";
export * from "./library.ts";
export { createMasker, isLongSecret, type Masker } from "./mask.ts";
export {
  CALLER_TOKENS,
  isCallerToken,
  LONGEST_NAME,
  NAMESPACE_PATTERN,
  nameArguments,
  nameTools,
  toNamespace,
} from "./names.ts";
export * from "./pins.ts";
export * from "./references.ts";
export { cutReply, MOST_REPLY_BYTES, type ReplyPart, type Truncated } from "./replies/cut.ts";
export { outputMismatch } from "./replies/mismatch.ts";
export { invalidSelect, selectFrom } from "./replies/select.ts";
export type { Idempotency } from "./schema-file/field-formats.ts";
export type { Auth, SchemaFile, Service, Tls } from "./schema-file/format.ts";
export { documentSource, type Importer, type Importers, loadSchemaFile } from "./schema-file/load.ts";
export type { McpServer, McpValue } from "./schema-file/mcp-server.ts";
export { readSchemaFile, resolvePath } from "./schema-file/read.ts";
export type { Paging } from "./schema-file/tool-formats.ts";
export * from "./steps-binding.ts";
export { mapSubschemas } from "./subschemas.ts";
export * from "./tool.ts";
export * from "./undo.ts";
export { matchesWildcard } from "./wildcard.ts";
