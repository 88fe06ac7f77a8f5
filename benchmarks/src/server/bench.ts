import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, openSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { CLI } from "@toolrail/testing/cli";
import { listen } from "../common/listen.ts";

const CALLERS = Array.from({ length: 10 }, (_, place) => `agent${place}`);

/** Loaded into the server's process, to tell its CPU time, and its memory after a collection. */
const TELL_USAGE = `data:text/javascript,process.on("message", () => { gc(); process.send({ ...process.memoryUsage(), ...process.cpuUsage() }) }).channel.unref()`;

/** Calls an MCP tool, and gives its error's code, if any. */
export type Use = (name: string, args: Record<string, unknown>) => Promise<string | undefined>;

export type Bench = Awaited<ReturnType<typeof startBench>>;

async function upstream(home: string, namespace: string, listener: RequestListener) {
  // With the default of 5 s, a busy machine has this server close connections that hold a request.
  const server = createServer({ keepAliveTimeout: 65_000 }, listener);
  const base_url = await listen(server);
  const params = { id: { type: "string" } };
  const tools = {
    get: { description: "Fetch an item", method: "GET", path: "/items/{id}", params },
    add: { description: "Add an item", method: "POST", path: "/items", params },
  };
  const file = { namespace, base_url, timeout_seconds: namespace === "hanging" ? 10 : undefined, tools };
  writeFileSync(join(home, "catalog", `${namespace}.json`), JSON.stringify(file));
  return server;
}

/** The built server with default settings and ten callers, over an upstream that answers at once and one that never does. */
export async function startBench() {
  const home = mkdtempSync(join(tmpdir(), "toolrail-bench-"));
  mkdirSync(join(home, "catalog"));
  const item = JSON.stringify({ id: "1", text: "x".repeat(1000) });
  const upstreams = [
    await upstream(home, "healthy", (_, response) => response.setHeader("content-type", "application/json").end(item)),
    await upstream(home, "hanging", () => {}),
  ];
  const callers = Object.fromEntries(CALLERS.map((name) => [name, { token_env: name.toUpperCase() }]));
  writeFileSync(join(home, "config.yaml"), JSON.stringify({ callers }));
  writeFileSync(join(home, ".env"), CALLERS.map((name) => `${name.toUpperCase()}=${name}\n`).join(""));

  const child = fork(CLI, ["serve", "--port", "0"], {
    env: { TOOLRAIL_HOME: home },
    execArgv: ["--expose-gc", "--import", TELL_USAGE],
    stdio: ["ignore", "pipe", openSync(join(home, "log"), "w"), "ipc"],
  });
  const started = JSON.parse(String(await once(child.stdout as Readable, "data")));
  if (!started.ok) throw new Error(started.error.message);
  const clients: Client[] = [];

  return {
    /** Every other client speaks revision 2026-07-28, and the rest hold a session. */
    async connect(place: number): Promise<Use> {
      const mode = place % 2 === 0 ? "auto" : "legacy";
      const client = new Client({ name: "benchmark", version: "1" }, { versionNegotiation: { mode } });
      const requestInit = { headers: { authorization: `Bearer ${CALLERS[place % CALLERS.length]}` } };
      await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", started.data.url), { requestInit }));
      clients.push(client);
      return async (name, args) => {
        const { content, isError } = await client.callTool({ name, arguments: args });
        return isError ? JSON.parse((content[0] as { text: string }).text).error.code : undefined;
      };
    },
    async usage() {
      child.send("usage");
      const [{ heapUsed, rss, user, system }] = await once(child, "message");
      return { heap: Math.round(heapUsed / 1e6), rss: Math.round(rss / 1e6), cpu_ms: (user + system) / 1000 };
    },
    async close() {
      await Promise.all(clients.map((client) => client.close()));
      if (child.kill()) await once(child, "exit");
      for (const server of upstreams) server.close().closeAllConnections();
      rmSync(home, { recursive: true });
    },
  };
}
