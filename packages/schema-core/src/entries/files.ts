// Reading what people write, with a line for each fault, and writing files whole.
export { type CallCheck, callCheckFormat } from "../files/call-check.ts";
export { problemAt } from "../files/check-format.ts";
export { formatProblem, invalidFile, toProblem } from "../files/problems.ts";
export { decodeText, MAX_DOCUMENT_BYTES, readText, withLineFeeds } from "../files/text.ts";
export { requireWritable, writeOut, writeWhole } from "../files/write.ts";
export { parseArguments } from "../files/written-json.ts";
export { keepingValues } from "../files/yaml-writing.ts";
export type { McpServer, McpValue } from "../schema-file/mcp-server.ts";
export { DOCUMENT_KEYS, readSchemaFile, resolvePath } from "../schema-file/read.ts";
