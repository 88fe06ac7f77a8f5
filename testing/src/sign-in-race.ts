import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { CLI, cliIn } from "./cli.ts";
import { consent, startProtectedMcp } from "./oidc.ts";

const TOKEN = "the-token-of-both-replicas";
const CLIENTS_PER_REPLICA = 10;

/** With `databaseUrl`, the processes are replicas of the server. Without it they are stdio servers, on SQLite. */
export type Race = { processes: number; seconds: number; databaseUrl?: string };

/** Signs in once with the built CLI, and then calls from many processes at once while the tokens keep expiring. */
export async function raceToRefresh({ processes, seconds, databaseUrl }: Race) {
  const upstream = await startProtectedMcp();
  const home = mkdtempSync(join(tmpdir(), "toolrail-race-"));
  const env = { TOOLRAIL_HOME: home, TOOLRAIL_TOKEN: TOKEN, TOOLRAIL_DATABASE_URL: databaseUrl ?? "" };
  const cli = cliIn(home, env);
  const replicas: ChildProcess[] = [];
  const clients: Client[] = [];

  async function connect(transport: StdioClientTransport | StreamableHTTPClientTransport) {
    const client = new Client({ name: "race", version: "1" });
    clients.push(client);
    await client.connect(transport);
  }

  async function start() {
    if (!databaseUrl) return connect(new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp"], env }));
    const replica = spawn(process.execPath, [CLI, "serve", "--port", "0"], {
      env,
      stdio: ["ignore", "pipe", "ignore"],
    });
    replicas.push(replica);
    const url = new URL("/mcp", JSON.parse(String(await once(replica.stdout, "data"))).data.url);
    const requestInit = { headers: { authorization: `Bearer ${TOKEN}` } };
    for (let n = 0; n < CLIENTS_PER_REPLICA; n++)
      await connect(new StreamableHTTPClientTransport(url, { requestInit }));
  }

  try {
    await cli("add", upstream.url, "--namespace", "wiki", "--trust-hints");
    const login = cli("login", "wiki", "--no-browser");
    login.child.stderr?.once("data", (prompt) => consent(/http\S+/.exec(prompt)?.[0] ?? "", "ann"));
    if ((await login).status !== 0) throw new Error((await login).stdout);
    for (let n = 0; n < processes; n++) await start();

    const outcomes: Record<string, number> = {};
    const end = Date.now() + seconds * 1000;
    const callUntilEnd = async (client: Client) => {
      while (Date.now() < end) {
        const { content } = await client.callTool({ name: "read", arguments: { tool: "wiki_me" } });
        const { error } = JSON.parse(content[0]?.type === "text" ? content[0].text : "");
        const outcome = error ? `${error.code} ${error.status ?? ""}`.trim() : "ok";
        outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
      }
    };
    await Promise.all(clients.map(callUntilEnd));
    const isSignedIn = (await cli("call", "wiki_me")).status === 0;
    return { outcomes, isSignedIn, ...(await upstream.counts()) };
  } finally {
    await Promise.all(clients.map((client) => client.close()));
    await Promise.all(replicas.map((replica) => replica.kill() && once(replica, "exit")));
    await upstream.stop();
    rmSync(home, { recursive: true, force: true });
  }
}
