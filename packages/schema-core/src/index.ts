export type { Adapter, FreshCopy, RefreshRequest } from "./adapter.ts";
export type { AddHost, AddInput, AddOptions, Detected, EnvFiles, Proposal } from "./adapter-add.ts";
export type { AdapterHost, ExecutorHost, FetchAccess } from "./adapter-host.ts";
export { checkArguments } from "./arguments/check.ts";
export { exampleFor } from "./arguments/example.ts";
export { type InferredEffect, inferEffect } from "./effects/infer.ts";
export type { OperationWords } from "./effects/operation.ts";
export type { Executor } from "./executor.ts";
export { checkFormat } from "./files/check-format.ts";
export { type Document, parseDocument, readDocument } from "./files/document.ts";
export { keyword, mapping, oneOrMany, strictMapping } from "./files/fields.ts";
export { type HttpBinding, type HttpTool, isHttp } from "./http-binding.ts";
export type {
  AcceptedJob,
  ContentBlock,
  CookieJar,
  CredentialProvider,
  Credentials,
  CredentialValue,
  Delivery,
  ExecuteOptions,
  Loaded,
  Outcome,
  Preview,
  Problem,
  RenewableCredential,
  Reply,
  Source,
} from "./interfaces.ts";
export { parseJson, stringifyJson, toPlainJson } from "./json.ts";
export { createMasker, MASK, type Masker } from "./mask.ts";
export { NAMESPACE_PATTERN, nameTools } from "./names.ts";
export type { Auth, Service, Tls } from "./schema-file/format.ts";
export { documentSource, type Importer, loadSchemaFile } from "./schema-file/load.ts";
export { type Args, type Binding, type Disabled, type Effect, effectOf, type InputSchema, type Tool } from "./tool.ts";
export type { CallTemplate, Undo } from "./undo.ts";
