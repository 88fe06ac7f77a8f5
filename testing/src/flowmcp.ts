/** The text of a FlowMCP schema in the namespace `acme`. Each tool is `GET /items` unless it says otherwise. */
export function flowMcpSchema(
  root: string,
  tools: Record<string, object>,
  main: object = {},
  handlers?: string,
): string {
  const whole = Object.entries(tools).map(([name, tool]) => [
    name,
    { method: "GET", path: "/items", description: `About ${name}`, parameters: [], tests: [], ...tool },
  ]);
  const value = { namespace: "acme", name: "Acme", version: "4.0.0", root, tools: Object.fromEntries(whole), ...main };
  const code =
    handlers === undefined ? "" : `export const handlers = ({ sharedLists, libraries }) => ({ ${handlers} })\n`;
  return `export const main = ${JSON.stringify(value)}\n${code}`;
}

/** One of a FlowMCP tool's parameters. `rule` is its primitive, then its options. */
export function flowMcpParameter(key: string, location = "query", rule = ["string()"], value = "{{USER_PARAM}}") {
  return { position: { key, value, location }, z: { primitive: rule[0], options: rule.slice(1) } };
}
