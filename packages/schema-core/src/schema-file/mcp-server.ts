import { isRecord } from "@toolrail/error-shape";
import * as v from "valibot";
import { mapping, strictMapping } from "../files/fields.ts";

/** Text as it is written, or a variable's value. */
export type McpValue = string | { $env: string };

/** Another MCP server: a program that speaks on its standard input and output, or a Streamable HTTP endpoint. */
export type McpServer =
  { command: string; args: McpValue[]; env: Record<string, McpValue>; cwd: string } | { url: McpValue };

/** The format of `mcp`, given those of a variable's name and of a URL. */
export function mcpServerFormat(variable: v.GenericSchema<string>, url: v.GenericSchema<string>) {
  const orVariable = (plain: v.GenericSchema<unknown, string>) =>
    v.lazy((given) => (isRecord(given) ? strictMapping({ $env: variable }) : plain));
  const value = orVariable(
    v.pipe(
      v.union([v.string(), v.number(), v.boolean()], "must be text, or { $env: NAME }"),
      v.transform(String),
      v.check((text) => !/^\$(\{[\w:]+\}|[A-Z][A-Z\d_]+)$/.test(text), "is not expanded; write { $env: NAME }"),
    ),
  );
  const program = strictMapping({
    command: v.pipe(v.string(), v.nonEmpty("must not be empty")),
    args: v.nullish(v.array(value, "must be a list"), []),
    env: v.nullish(mapping(value), {}),
    cwd: v.optional(v.string(), "."),
  });
  const endpoint = strictMapping({ url: orVariable(url) });
  return v.lazy(
    (given): v.GenericSchema<unknown, McpServer> => (isRecord(given) && "url" in given ? endpoint : program),
  );
}
