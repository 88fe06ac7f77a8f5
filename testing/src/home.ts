// Lets the tests of a package that `home` depends on, such as the gateway, run it fully wired.
// These imports are relative because declaring them would make the workspace's dependency graph cyclic.
import { onTestFinished } from "vitest";
import { type Home, openHome } from "../../packages/home/src/index.ts";
import { openA2a } from "../../packages/server/src/a2a/handler.ts";
import { tempFolder } from "./temp-folder.ts";

export { createMcpServer } from "../../packages/mcp-adapter/src/index.ts";
export { openWebhooks } from "../../packages/server/src/webhooks/webhooks.ts";
export { openHome };

/** Opens a home that holds `files`, and closes it when the running test ends. */
export function homeWith(files = {}, env = {}): Home {
  const home = openHome({ folder: tempFolder(files), env });
  onTestFinished(home.close);
  return home;
}

/** Sends one JSON-RPC request to a home's A2A handler, as the caller `al`. */
export async function askA2a(home: Home, method: string, params: object) {
  const url = "http://127.0.0.1:4020/a2a";
  const a2a = await openA2a(home, { url });
  const headers = { "content-type": "application/json", "a2a-version": "1.0" };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
  const response = await a2a.fetch(new Request(url, { method: "POST", headers, body }), { caller: "al" });
  return response.json().finally(a2a.close);
}

export const documentWith = (more = {}) => ({
  openapi: "3.1.0",
  info: { title: "Acme Billing REST API v2" },
  servers: [{ url: "/api" }],
  security: [{ key: [] }],
  components: { securitySchemes: { key: { type: "apiKey", in: "header", name: "X-Key" } } },
  paths: { "/a": { get: { operationId: "a" } } },
  ...more,
});
export const SCHEMA_FILE =
  "# mine\nnamespace: own\nbase_url: http://127.0.0.1:1\ntools:\n  ping: { description: Ping, method: GET, path: / }\n";

export async function names(home: Home): Promise<string[] | undefined> {
  const listed = await home.gateway.list({});
  return listed.ok ? listed.data?.map(({ name }) => name) : undefined;
}
