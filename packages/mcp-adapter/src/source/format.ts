import { isRecord } from "@toolrail/error-shape";
import { mapping, type Service, strictMapping } from "@toolrail/schema-core";
import { textFormat, urlFormat, variableFormat } from "@toolrail/schema-core/files";
import * as v from "valibot";

/** Text as it is written, or a variable's value. */
export type McpPart = string | { $env: string };

/** One part, or several that are joined. */
export type McpValue = McpPart | { $join: McpPart[] };

/** Another MCP server: a program that speaks on its standard input and output, or an HTTP endpoint. */
export type McpServer =
  { command: string; args: McpValue[]; env: Record<string, McpValue>; cwd: string } | { url: McpValue };

/** The settings of a schema file with the `mcp` key. */
export type McpService = Service & { mcp?: McpServer; trust_hints?: boolean };

const variable = strictMapping({ $env: variableFormat });
const joined = strictMapping({ $join: v.array(v.union([v.string(), variable], "must be text, or { $env: NAME }")) });
const orVariable = (plain: v.GenericSchema<unknown, string>) =>
  v.lazy((given): v.GenericSchema<unknown, McpValue> => {
    if (!isRecord(given)) return plain;
    return "$join" in given ? joined : variable;
  });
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

/** The servers of an MCP client's settings. VS Code, Codex, Zed and opencode each have keys of their own. */
export function serversIn(value: unknown): Record<string, unknown> | undefined {
  if (!isRecord(value)) return undefined;
  const { mcpServers, servers, mcp_servers, context_servers, mcp } = value;
  const listed = [mcpServers, servers, mcp_servers, context_servers, isRecord(mcp) && mcp.servers].find(isRecord);
  if (listed || !isRecord(mcp)) return listed;
  // A schema file has `mcp` too, but opencode's holds servers that each have a type.
  const isOpencode = !("namespace" in value) && Object.values(mcp).some((entry) => isRecord(entry) && "type" in entry);
  if (!isOpencode) return undefined;
  // It switches tools off beside the servers, as SERVER_TOOL.
  const off = Object.entries(isRecord(value.tools) ? value.tools : {}).filter(([, isOn]) => isOn === false);
  const withSwitches = ([name, entry]: [string, unknown]) => {
    const disabledTools = off.flatMap(([key]) => {
      if (key === "*" || key === `${name}*`) return "*";
      return key.startsWith(`${name}_`) ? key.slice(name.length + 1) : [];
    });
    return [name, isRecord(entry) ? { disabledTools, ...entry } : entry];
  };
  return Object.fromEntries(Object.entries(mcp).map(withSwitches));
}
