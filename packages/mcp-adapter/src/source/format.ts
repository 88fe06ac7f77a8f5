import { isRecord } from "@toolrail/error-shape";
import { mapping, type Service, strictMapping } from "@toolrail/schema-core";
import { textFormat, urlFormat, variableFormat } from "@toolrail/schema-core/files";
import * as v from "valibot";

/** Text as it is written, or a variable's value. */
export type McpValue = string | { $env: string };

/** Another MCP server: a program that speaks on its standard input and output, or a Streamable HTTP endpoint. */
export type McpServer =
  { command: string; args: McpValue[]; env: Record<string, McpValue>; cwd: string } | { url: McpValue };

/** The settings of a schema file with the `mcp` key. */
export type McpService = Service & { mcp?: McpServer; trust_hints?: boolean };

const orVariable = (plain: v.GenericSchema<unknown, string>) =>
  v.lazy((given) => (isRecord(given) ? strictMapping({ $env: variableFormat }) : plain));
const value = orVariable(
  v.pipe(
    v.union([v.string(), v.number(), v.boolean()], "must be text, or { $env: NAME }"),
    v.transform(String),
    v.check((written) => !/^\$(\{[\w:]+\}|[A-Z][A-Z\d_]+)$/.test(written), "is not expanded; write { $env: NAME }"),
  ),
);
const program = strictMapping({
  command: textFormat,
  args: v.nullish(v.array(value, "must be a list"), []),
  env: v.nullish(mapping(value), {}),
  cwd: v.optional(v.string(), "."),
});
const endpoint = strictMapping({ url: orVariable(urlFormat) });

export const mcpServer = v.lazy(
  (given): v.GenericSchema<unknown, McpServer> => (isRecord(given) && "url" in given ? endpoint : program),
);

/** The servers of an MCP client's settings. VS Code has keys of its own, in mcp.json and in settings.json. */
export function serversIn(value: unknown): Record<string, unknown> | undefined {
  if (!isRecord(value)) return undefined;
  return [value.mcpServers, value.servers, isRecord(value.mcp) && value.mcp.servers].find(isRecord);
}
