import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as Client1 } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as StdioClientTransport1 } from "@modelcontextprotocol/sdk/client/stdio.js";
import { onTestFinished } from "vitest";

/** The official SDK's two lines: 2.x speaks revision 2026-07-28, and 1.x the earlier ones. */
export const SDK_LINES = ["2.x", "1.x"] as const;

type ServerCommand = { command: string; args: string[]; env?: Record<string, string> };

/** A real MCP client on a server's stdio, closed when the running test ends. `use` gives a tool's parsed result. */
export async function connectMcp(line: (typeof SDK_LINES)[number], server: ServerCommand) {
  const client = line === "2.x" ? await connect2(server) : await connect1(server);
  onTestFinished(() => client.close());
  const use = async (name: string, args: Record<string, unknown>) => {
    const { content, isError = false } = await client.callTool({ name, arguments: args });
    const [{ text }] = content as [{ text: string }];
    return { ...JSON.parse(text), isError };
  };
  return { client, use };
}

const INFO = { name: "test", version: "1" };

async function connect2(server: ServerCommand) {
  const client = new Client(INFO, { versionNegotiation: { mode: "auto" } });
  await client.connect(new StdioClientTransport(server));
  return client;
}

async function connect1(server: ServerCommand) {
  const client = new Client1(INFO);
  await client.connect(new StdioClientTransport1(server));
  return client;
}
