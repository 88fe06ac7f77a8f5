import { isRecord } from "@toolrail/error-shape";
import * as v from "valibot";
import { mapping, strictMapping } from "../files/fields.ts";
import { text, url, variable } from "./field-formats.ts";

/** Text as it is written, or a variable's value. */
export type McpValue = string | { $env: string };

/** Another MCP server: a program that speaks on its standard input and output, or a Streamable HTTP endpoint. */
export type McpServer =
  { command: string; args: McpValue[]; env: Record<string, McpValue>; cwd: string } | { url: McpValue };

const orVariable = (plain: v.GenericSchema<unknown, string>) =>
  v.lazy((given) => (isRecord(given) ? strictMapping({ $env: variable }) : plain));
const value = orVariable(
  v.pipe(
    v.union([v.string(), v.number(), v.boolean()], "must be text, or { $env: NAME }"),
    v.transform(String),
    v.check((written) => !/^\$(\{[\w:]+\}|[A-Z][A-Z\d_]+)$/.test(written), "is not expanded; write { $env: NAME }"),
  ),
);
const program = strictMapping({
  command: text,
  args: v.nullish(v.array(value, "must be a list"), []),
  env: v.nullish(mapping(value), {}),
  cwd: v.optional(v.string(), "."),
});
const endpoint = strictMapping({ url: orVariable(url) });

export const mcpServer = v.lazy(
  (given): v.GenericSchema<unknown, McpServer> => (isRecord(given) && "url" in given ? endpoint : program),
);
