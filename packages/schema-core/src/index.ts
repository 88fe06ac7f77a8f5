export { checkArguments } from "./arguments/check.ts";
export { exampleFor } from "./arguments/example.ts";
export { findIssues } from "./arguments/validate.ts";
export type { Among, Catalog, Match, Namespace } from "./catalog.ts";
export { type CallCheck, callCheckFormat } from "./files/call-check.ts";
export { checkFormat, problemAt } from "./files/check-format.ts";
export { type Document, parseDocument, readDocument } from "./files/document.ts";
export { keyword, mapping, oneOrMany, strictMapping } from "./files/fields.ts";
export { formatProblem, invalidFile, toProblem } from "./files/problems.ts";
export { decodeText, MOST_DOCUMENT_BYTES, readText, withLineFeeds } from "./files/text.ts";
export { parseArguments } from "./files/written-json.ts";
export {
  type Finding,
  type Grade,
  isBelow,
  type Judgement,
  LETTERS,
  type Letter,
  type PretestCall,
  type Staleness,
  stalenessOf,
  toolHash,
} from "./grade.ts";
export {
  type HttpBinding,
  type HttpBody,
  type HttpParameter,
  type HttpTool,
  isHttp,
  isTransportHeader,
  type ParameterStyle,
  pathArguments,
  pathShape,
  type Serialization,
  sharedBinding,
  variablesOf,
} from "./http-binding.ts";
export type { HttpRelay, Relayed, WrittenRequest } from "./http-relay.ts";
export type {
  ContentBlock,
  Credentials,
  Delivery,
  ExecuteOptions,
  Executor,
  Loaded,
  Outcome,
  Preview,
  Problem,
  Reply,
  Source,
} from "./interfaces.ts";
export { parseJson, stringifyJson, toPlainJson } from "./json.ts";
export { type Library, type Passage, PROMPT_SLOT, type Prompt } from "./library.ts";
export { createMasker, isLongSecret, MASK, type Masker } from "./mask.ts";
export {
  CALLER_TOKENS,
  isCallerToken,
  LONGEST_NAME,
  NAMESPACE_PATTERN,
  nameArguments,
  nameTools,
  toNamespace,
} from "./names.ts";
export {
  checkPinned,
  conceal,
  concealedArguments,
  pinnedSecrets,
  pinnedVariables,
  reveal,
  wholeInput,
} from "./pins.ts";
export {
  isReference,
  mapReferences,
  parseReference,
  type Reference,
  referencesIn,
  resolveReferences,
} from "./references.ts";
export { cutReply, MOST_REPLY_BYTES, type Truncated } from "./replies/cut.ts";
export { outputMismatch } from "./replies/mismatch.ts";
export { invalidSelect, selectFrom } from "./replies/select.ts";
export type { Auth, Service, Tls } from "./schema-file/format.ts";
export { documentSource, type Importer, type Importers, loadSchemaFile } from "./schema-file/load.ts";
export type { McpServer, McpValue } from "./schema-file/mcp-server.ts";
export { readSchemaFile, resolvePath } from "./schema-file/read.ts";
export type { Paging } from "./schema-file/tool-formats.ts";
export { jsonBytes, jsonSizer, passedLimit } from "./sizes.ts";
export { isTask, type Step, type Task } from "./steps-binding.ts";
export { mapSubschemas } from "./subschemas.ts";
export { type Args, type Binding, type Disabled, type Effect, effectOf, type InputSchema, type Tool } from "./tool.ts";
export type { CallTemplate, Undo } from "./undo.ts";
export { matchesWildcard } from "./wildcard.ts";
