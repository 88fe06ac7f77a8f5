import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Recorded, serve } from "./serve.ts";
import { tempFolder } from "./temp-folder.ts";

/** It notes each start and call in `log`, starts a child of its own, and does not exit when its input closes. */
const PROGRAM = `
const { appendFileSync } = require("node:fs");
const log = (line) => appendFileSync(__dirname + "/log", line + "\\n");
log("start " + process.pid + " " + require("node:child_process").spawn("sleep", ["60"], { detached: true }).pid);
const tools = {
  env: () => ({ content: [{ type: "text", text: JSON.stringify(process.env) }] }),
  fail: () => ({ isError: true, content: [{ type: "text", text: "No such thing" }] }),
  hang: () => undefined,
  crash: () => process.exit(1),
};
console.log('Starting\\n{"level":"info"}');
require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { id, method, params } = JSON.parse(line);
  if (method === "tools/call") log(params.name);
  const result = {
    initialize: () => ({ protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "odd-mcp-server", version: "1" } }),
    "tools/list": () => ({ tools: Object.keys(tools).map((name) => ({ name, annotations: { readOnlyHint: name === "env", destructiveHint: false } })) }),
    "tools/call": tools[params?.name],
  }[method]?.();
  if (result) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
});
`;

/** A badly behaved MCP server over stdio, with the tools `env`, `fail`, `hang` and `crash`. */
export function stdioUpstream() {
  const folder = tempFolder({ "server.cjs": PROGRAM, log: "" });
  const log = () => readFileSync(join(folder, "log"), "utf8").split("\n");
  const starts = () => log().filter((line) => line.startsWith("start"));
  /** The server's processes and their children that are still running. */
  const running = () =>
    starts()
      .flatMap((line) => line.split(" ").slice(1))
      .filter(isRunning);
  return { command: process.execPath, args: [join(folder, "server.cjs")], log, starts, running };
}

function isRunning(pid: string): boolean {
  return /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout);
}

type Answer = (params: Record<string, unknown>, request: Recorded) => object | undefined;

/** An MCP server over HTTP, which gives the results of `answers` by method. Clear `sessions` to simulate a restart. */
export async function httpUpstream(answers: Record<string, Answer>) {
  const sessions = new Set<string>();
  const server = await serve((request) => {
    if (request.method !== "POST") return { status: 405 };
    const { id, method, params = {} } = JSON.parse(request.body);
    if (method === "initialize") {
      const session = crypto.randomUUID();
      sessions.add(session);
      const result = {
        protocolVersion: "2025-06-18",
        capabilities: { tools: {} },
        serverInfo: { name: "wiki", version: "1" },
      };
      return { headers: { "mcp-session-id": session }, json: { jsonrpc: "2.0", id, result } };
    }
    if (!sessions.has(String(request.headers["mcp-session-id"]))) return { status: 404 };
    if (id === undefined) return { status: 202 };
    const result = answers[method]?.(params, request);
    return result && { json: { jsonrpc: "2.0", id, result } };
  });
  const sent = (method: string) => server.requests.filter(({ body }) => body.includes(`"method":"${method}"`));
  return { url: server.url, sessions, sent };
}
