// A bare MCP client, since the SDK's would take more CPU than the server that is measured.
import { once } from "node:events";
import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";

const agent = new Agent({ keepAlive: true });

/** Calls an MCP tool, and gives `ok`, `warning` or the error's code. */
export type Use = (name: string, args: object) => Promise<string>;

async function post(url: string, caller: string, method: string, params: object, session?: string) {
  const headers = {
    authorization: `Bearer ${caller}`,
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
    ...(session && { "mcp-session-id": session }),
  };
  const body = JSON.stringify({ jsonrpc: "2.0", id: crypto.randomUUID(), method, params });
  const [response] = await once(request(`${url}/mcp`, { method: "POST", headers, agent }).end(body), "response");
  return { status: response.statusCode, session: response.headers["mcp-session-id"], body: await text(response) };
}

export function initialize(url: string, caller: string, capabilities = {}) {
  const clientInfo = { name: "benchmark", version: "1" };
  return post(url, caller, "initialize", { protocolVersion: "2025-06-18", capabilities, clientInfo });
}

export async function connect(url: string, caller: string): Promise<Use> {
  const { session } = await initialize(url, caller);
  return async (name, args) => {
    const { status, body } = await post(url, caller, "tools/call", { name, arguments: args }, session);
    if (status !== 200) return `HTTP ${status}`;
    const { result } = JSON.parse(body.slice(body.indexOf("{")));
    const { error, warnings } = JSON.parse(result.content[0].text);
    return error?.code ?? (warnings ? "warning" : "ok");
  };
}
