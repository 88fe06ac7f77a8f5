import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { CLI } from "@toolrail/testing/cli";
import { cpuMicroseconds } from "../common/cpu.ts";
import { listen } from "../common/listen.ts";
import { material, pythonWith } from "../common/material.ts";
import { githubDocument, type Read } from "./api.ts";
import { connectHttp, connectStdio, type Request } from "./clients.ts";

export const TOKEN = "benchmark-token-0123456789abcdef";
const CALLER_TOKEN = "benchmark-caller-0123456789abcdef";
const CALLS_AT_ONCE = 8;
const HTTP_CLIENTS = 50;

type ServerName = "toolrail" | "ivotoby" | "fastmcp" | "floor";

/** How to start a server, on stdio or on a port, and how to make a read through it. */
export type Server = {
  command(port?: string): string[];
  env: Record<string, string>;
  call(read: Read): { name: string; arguments: object };
};

/** Sets each server up with GitHub's document and the API's token, with its logs and telemetry off if it allows that. */
export function prepareServers(apiUrl: string, home: string): Record<ServerName, Server> {
  const node = process.execPath;
  const document = githubDocument();
  const env = { TOOLRAIL_HOME: home, TOKEN };
  const adding = ["add", document, "--namespace", "github", "--base-url", apiUrl, "--auth-env", "TOKEN"];
  execFileSync(node, [CLI, ...adding], { env, stdio: "pipe" });
  // The default would refuse one caller's requests after the first 60,000 in a minute.
  writeFileSync(join(home, "config.yaml"), JSON.stringify({ server: { requests_per_minute: 10_000_000 } }));
  const beside = (file: string) => join(import.meta.dirname, file);
  return {
    toolrail: {
      command: (port) => [node, CLI, ...(port ? ["serve", "--port", port] : ["mcp"])],
      env: { ...env, TOOLRAIL_TOKEN: CALLER_TOKEN },
      call: ({ operation, args }) => ({
        name: "read",
        arguments: { tool: `github_${operation.replace("/", "_")}`, args },
      }),
    },
    ivotoby: {
      command: (port) => [
        ...[node, join(material("@ivotoby/openapi-mcp-server"), "bin/mcp-server.js")],
        ...["--api-base-url", apiUrl, "--openapi-spec", document, "--headers", `Authorization:Bearer ${TOKEN}`],
        // Its fastest mode to start, which like ours lists a few tools in place of 1,234.
        ...["--tools", "dynamic", "--verbose", "false", ...(port ? ["--transport", "http", "--port", port] : [])],
      ],
      env: {},
      call: ({ path, args }) => ({
        name: "invoke-api-endpoint",
        arguments: { endpoint: path, method: "GET", params: args },
      }),
    },
    fastmcp: {
      command: (port) => [
        pythonWith("fastmcp"),
        beside("fastmcp_server.py"),
        document,
        apiUrl,
        ...(port ? [port] : []),
      ],
      env: {
        TOKEN,
        HOME: home,
        FASTMCP_TELEMETRY_MODE: "off",
        FASTMCP_CHECK_FOR_UPDATES: "off",
        FASTMCP_SHOW_SERVER_BANNER: "false",
        FASTMCP_LOG_LEVEL: "ERROR",
      },
      call: ({ operation, args }) => ({ name: operation.replace("/", "").replaceAll("-", "_"), arguments: args }),
    },
    floor: {
      command: (port) => [node, ...process.execArgv, beside("floor.ts"), apiUrl, home, ...(port ? [port] : [])],
      env,
      call: ({ path, args }) => ({
        name: "get",
        arguments: { path: path.replace(/\{(\w+)\}/g, (_, name) => Reflect.get(args, name)) },
      }),
    },
  };
}

/** A server that has been started. Each of `clients` makes one call at a time. Its usage is read from Linux's `/proc`. */
export type Running = Server & {
  pid?: number;
  clients: Request[];
  cpuMicroseconds(): number;
  peakMegabytes(): number;
  stop(signal?: NodeJS.Signals): Promise<unknown>;
};

export async function startServer(server: Server, transport: "stdio" | "http"): Promise<Running> {
  const port = transport === "http" ? await freePort() : undefined;
  const [program = "", ...args] = server.command(port);
  const child = spawn(program, args, { env: server.env, stdio: ["pipe", port ? "ignore" : "pipe", "ignore"] });
  const kill = () => child.kill("SIGKILL");
  process.once("exit", kill);
  const exited = once(child, "exit").then(() => {
    process.off("exit", kill);
    if (!child.killed) throw new Error(`This server ended by itself: ${program} ${args.join(" ")}`);
  });
  const proc = (file: string) => readFileSync(`/proc/${child.pid}/${file}`, "utf8");
  return {
    ...server,
    pid: child.pid,
    clients: port ? await connectClients(port) : Array(CALLS_AT_ONCE).fill(await connectStdio(child)),
    cpuMicroseconds: () => cpuMicroseconds(child.pid),
    peakMegabytes: () => (Number(/VmHWM:\s*(\d+)/.exec(proc("status"))?.[1]) * 1024) / 1e6,
    stop(signal = "SIGKILL") {
      child.kill(signal);
      return exited;
    },
  };
}

async function freePort(): Promise<string> {
  const server = createServer();
  const { port } = new URL(await listen(server));
  await once(server.close(), "close");
  return port;
}

async function connectClients(port: string): Promise<Request[]> {
  for (let isListening = false; !isListening; await sleep(100)) {
    const socket = connect(Number(port), "127.0.0.1");
    isListening = await once(socket, "connect").then(Boolean, () => false);
    socket.destroy();
  }
  return Promise.all(Array.from({ length: HTTP_CLIENTS }, () => connectHttp(`http://127.0.0.1:${port}`, CALLER_TOKEN)));
}
