export { type DocumentIndex, openDocuments } from "./documents/open-documents.ts";
export type { CatalogFile } from "./files.ts";
export { type IndexOptions, openIndex, type ToolIndex } from "./open-index.ts";
export { markSettled, readSettled, type Settled, waitForFile } from "./settled.ts";
export { stampOf } from "./stamp.ts";
export type { StaleFile } from "./sync.ts";
