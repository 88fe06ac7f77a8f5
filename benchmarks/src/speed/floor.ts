// The least that a checked call costs on these libraries: the MCP SDK and undici's `dispatch`, with four `stat`s, a hash,
// a SQLite look-up, one parse, and scans for the token and for large numbers. The reply's text is spliced into the result.

import { hash } from "node:crypto";
import { statSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { type JSONRPCMessage, Server, type Transport } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { openDatabase } from "@toolrail/sqlite";
import { Agent } from "undici";

const GZIP_FIRST_BYTE = 0x1f;

const [origin = "", folder = "", port] = process.argv.slice(2);
const token = process.env.TOKEN ?? "";
const migrations = ["CREATE TABLE streaks (id TEXT PRIMARY KEY)"];
const database = openDatabase(join(folder, "floor.db"), { migrations, durable: false });
const findStreak = database.prepare("SELECT * FROM streaks WHERE id = ?");
const agent = new Agent();

const get = (path: string) =>
  new Promise<Buffer>((resolve, reject) => {
    const chunks: Buffer[] = [];
    agent.dispatch(
      { origin, path, method: "GET", headers: { authorization: `Bearer ${token}`, "accept-encoding": "gzip" } },
      {
        onRequestStart() {},
        onResponseStart() {},
        onResponseData: (_, chunk) => chunks.push(chunk),
        onResponseEnd: () => resolve(Buffer.concat(chunks)),
        onResponseError: (_, error) => reject(error),
      },
    );
  });

// A profile is divided into stages by these functions' names.
function checkFiles(): void {
  for (let file = 0; file < 4; file++) statSync(folder);
}

const lookUp = (call: object) => findStreak.get(hash("sha256", JSON.stringify(call)));

function checkReply(body: Buffer): string {
  const text = (body[0] === GZIP_FIRST_BYTE ? gunzipSync(body) : body).toString();
  if (text.includes(token) || /[:,[]\d{16}/.test(text)) throw new Error("The reply would have to be changed");
  JSON.parse(text);
  return text;
}

const server = new Server({ name: "floor", version: "1" }, { capabilities: { tools: {} } });
server.setRequestHandler("tools/call", async ({ params }) => {
  checkFiles();
  lookUp(params);
  const text = checkReply(await get(String(params.arguments?.path)));
  return { content: [{ type: "text", text: `{"ok":true,"status":200,"data":${text}}` }] };
});

/** Answers each POST with JSON, and keeps no sessions. */
function httpTransport(): Transport {
  const waiting = new Map<unknown, ServerResponse>();
  const listener = createServer({ keepAliveTimeout: 300_000 }, async function answer(request, response) {
    if (request.method !== "POST") return response.writeHead(405).end();
    const message = (await json(request)) as JSONRPCMessage;
    if ("id" in message) waiting.set(message.id, response);
    else response.writeHead(202).end();
    return transport.onmessage?.(message);
  });
  const transport: Transport = {
    start: async () => void listener.listen(Number(port), "127.0.0.1"),
    close: async () => void listener.close(),
    async send(message) {
      const id = "id" in message && message.id;
      waiting.get(id)?.setHeader("content-type", "application/json").end(JSON.stringify(message));
      waiting.delete(id);
    },
  };
  return transport;
}

await server.connect(port ? httpTransport() : new StdioServerTransport());
