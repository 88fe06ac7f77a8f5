// Reading what people write, with a line for each error, and writing files whole.
export { type CallCheck, callCheckFormat } from "../files/call-check.ts";
export { problemAt } from "../files/check-format.ts";
export { consentRequired, quoteWord } from "../files/consent.ts";
export { formatProblem, invalidFile, requireTools, toProblem } from "../files/problems.ts";
export { decodeText, MAX_DOCUMENT_BYTES, readText, withLineFeeds } from "../files/text.ts";
export { requireWritable, writeOut, writeWhole } from "../files/write.ts";
export { parseArguments } from "../files/written-json.ts";
export { keepingValues } from "../files/yaml-writing.ts";
export { text as textFormat, url as urlFormat, variable as variableFormat } from "../schema-file/field-formats.ts";
export { commonKeys } from "../schema-file/format.ts";
export { findAdapter, findPaths, isUrl, readSchemaFile, resolvePath } from "../schema-file/read.ts";
