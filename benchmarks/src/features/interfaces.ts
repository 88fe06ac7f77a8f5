// The five ways to reach a home, behind one function that takes the MCP tools' names and arguments.
import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import type { BatchRequest } from "@toolrail/gateway";
import type { Home, Result } from "@toolrail/home";
import { CLI } from "@toolrail/testing/cli";
import { connectHttp, connectStdio, type Request } from "../speed/clients.ts";

const TOKEN = "the-token-of-this-benchmark";

type Requests = {
  read: { tool: string; args: { count: number }; select?: string };
  batch: { ops: BatchRequest["ops"]; idempotency_key: string };
  run: { code: string; idempotency_key: string };
  undo: { write_id: string };
  history: { limit: number };
  add: { file: string; namespace: string };
  grade: { namespace: string };
};

/** One use of a feature. Only a person's interfaces have `add` and `grade`. */
export type Use = { [Name in keyof Requests]: { name: Name; args: Requests[Name] } }[keyof Requests];

/** An open interface. */
export type Connection = { send(use: Use): Promise<Result<unknown>>; close?(): Promise<unknown> };

function start({ paths }: Home, words: string[]) {
  const env = { TOOLRAIL_HOME: paths.root, TOOLRAIL_TOKEN: TOKEN };
  return spawn(process.execPath, [CLI, ...words], { env, stdio: ["pipe", "pipe", "ignore"] });
}

const stopping = (child: ChildProcess) => async () => child.kill() && once(child, "exit");

function callLibrary(home: Home, { name, args }: Use): Promise<Result<unknown>> {
  const { gateway } = home;
  if (name === "read") return gateway.read(args);
  if (name === "batch") return gateway.batch(args);
  if (name === "run") return gateway.run(args);
  if (name === "undo") return gateway.undo(args);
  if (name === "history") return gateway.history(args);
  return name === "add" ? home.add(args.file, { namespace: args.namespace }) : home.grade(args.namespace);
}

function toCommand({ name, args }: Use): { words: string[]; input?: string } {
  if (name === "read")
    return { words: ["call", args.tool, JSON.stringify(args.args), ...(args.select ? ["--select", args.select] : [])] };
  if (name === "batch") return { words: [name, "-", "--key", args.idempotency_key], input: JSON.stringify(args.ops) };
  if (name === "run") return { words: [name, "-", "--key", args.idempotency_key], input: args.code };
  if (name === "undo") return { words: [name, args.write_id] };
  if (name === "history") return { words: [name, "--limit", String(args.limit)] };
  return { words: name === "add" ? [name, args.file, "--namespace", args.namespace] : [name, args.namespace] };
}

function overMcp(request: Request): Connection["send"] {
  return async ({ name, args }) => JSON.parse(await request("tools/call", { name, arguments: args }));
}

async function serve(home: Home) {
  const child = start(home, ["serve", "--port", "0"]);
  const started = JSON.parse(String(await once(child.stdout, "data")));
  if (!started.ok) throw new Error(started.error.message);
  return { origin: new URL(started.data.url).origin, close: stopping(child) };
}

async function sendA2a(origin: string, { name, args }: Use): Promise<Result<unknown>> {
  const message = { messageId: randomUUID(), role: "ROLE_USER", parts: [{ data: { skill: name, ...args } }] };
  const response = await fetch(`${origin}/a2a`, {
    method: "POST",
    headers: { authorization: `Bearer ${TOKEN}`, "a2a-version": "1.0", "content-type": "application/json" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "SendMessage", params: { message } }),
  });
  const { result, error } = Object(await response.json());
  return result?.task.artifacts?.[0].parts[0].data ?? { ok: false, error: error ?? result };
}

/** Opens each interface on a home. */
export const INTERFACES: Record<string, (home: Home) => Promise<Connection>> = {
  Library: async (home) => ({ send: (use) => callLibrary(home, use) }),
  CLI: async (home) => ({
    async send(use) {
      const { words, input } = toCommand(use);
      const child = start(home, words);
      child.stdin.end(input);
      const [output] = await Promise.all([text(child.stdout), once(child, "exit")]);
      return JSON.parse(output);
    },
  }),
  async stdio(home) {
    const child = start(home, ["mcp"]);
    return { send: overMcp(await connectStdio(child)), close: stopping(child) };
  },
  async HTTP(home) {
    const { origin, close } = await serve(home);
    return { send: overMcp(await connectHttp(origin, TOKEN)), close };
  },
  async A2A(home) {
    const { origin, close } = await serve(home);
    return { send: (use) => sendA2a(origin, use), close };
  },
};
