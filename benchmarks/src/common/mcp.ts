import { type CallToolResult, Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { CLI } from "@toolrail/testing/cli";

/** A client of `toolrail mcp`, which gets only these variables. */
export async function connect(env: Record<string, string>, flags: string[] = []): Promise<Client> {
  const client = new Client({ name: "benchmark", version: "1" }, { versionNegotiation: { mode: "auto" } });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp", ...flags], env }));
  return client;
}

/** What a model is shown of a result. Throws if it is a failure. */
export function textOf({ content, isError }: CallToolResult): string {
  const text = content.map((part) => (part.type === "text" ? part.text : "")).join("");
  if (isError) throw new Error(text);
  return text;
}
