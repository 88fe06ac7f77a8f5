export { type HttpFailure, httpFailure } from "./http-failure.ts";
export { type ArgumentCheck, invalidArguments } from "./invalid-arguments.ts";
export { type Issue, type Path, valueAt } from "./issue.ts";
export { nearest } from "./nearest.ts";
export { holdsPlaceholder, isPlaceholder, type Placeholder, placeholder } from "./placeholder.ts";
export { isRecord, type JsonSchema, type SchemaView, viewSchema } from "./schema-view.ts";
export { type Failure, failure, type ToolError } from "./shape.ts";
export { storageError, ToolrailError, toFailure } from "./thrown.ts";
export { unknownField } from "./unknown-field.ts";
