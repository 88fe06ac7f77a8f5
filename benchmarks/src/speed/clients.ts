// Minimal MCP clients, which leave most of the CPU to the server. They open a 2025 session, which every server has.

import type { ChildProcess } from "node:child_process";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import { setTimeout as sleep } from "node:timers/promises";
import { Agent, type Dispatcher } from "undici";

type Answer = { id: number; result?: { isError?: boolean; content?: { text: string }[] }; error?: { message: string } };

/** Sends a request, and gives the text of its result. Throws if it failed. */
export type Request = (method: string, params?: object) => Promise<string>;

const VERSION = "2025-06-18";

// One peer routes answers by id alone, so ids are unique across clients.
let lastId = 0;

function createSession(write: (json: string) => unknown) {
  const waiting = new Map<number, (answer: Answer) => void>();
  const send = (message: object) => write(JSON.stringify({ jsonrpc: "2.0", ...message }));
  const request: Request = async (method, params = {}) => {
    const id = ++lastId;
    const { result, error } = await new Promise<Answer>((resolve) => {
      waiting.set(id, resolve);
      send({ id, method, params });
    });
    waiting.delete(id);
    const text = result?.content?.[0]?.text ?? "";
    if (error || result?.isError) throw new Error(error?.message ?? text);
    return text;
  };
  return {
    receive(json: string) {
      const answer: Answer = JSON.parse(json);
      waiting.get(answer.id)?.(answer);
    },
    async open(): Promise<Request> {
      const clientInfo = { name: "benchmark", version: "1" };
      await request("initialize", { protocolVersion: VERSION, capabilities: {}, clientInfo });
      await send({ method: "notifications/initialized" });
      return request;
    },
  };
}

export function connectStdio({ stdin, stdout }: ChildProcess): Promise<Request> {
  const session = createSession((json) => stdin?.write(`${json}\n`));
  createInterface({ input: stdout as Readable }).on("line", session.receive);
  return session.open();
}

const agent = new Agent({ bodyTimeout: 0 });

/** A client of Streamable HTTP. It takes an answer as JSON, as an event, or on the session's own stream. */
export async function connectHttp(origin: string, token: string): Promise<Request> {
  const headers: Record<string, string> = {
    authorization: `Bearer ${token}`,
    accept: "application/json, text/event-stream",
    "content-type": "application/json",
    "mcp-protocol-version": VERSION,
  };
  /** Resolves once the response has begun. */
  const exchange = (method: string, body?: string) =>
    new Promise<void>((resolve, reject) => {
      const decoder = new StringDecoder();
      let [text, isJson] = ["", false];
      const handler: Dispatcher.DispatchHandler = {
        onRequestStart() {},
        onResponseStart(_, status, received) {
          if (received["mcp-session-id"]) headers["mcp-session-id"] = String(received["mcp-session-id"]);
          isJson = status === 200 && String(received["content-type"]).includes("json");
          if (status >= 300 && method === "POST") reject(new Error(`The server answered ${status}`));
          else resolve();
        },
        onResponseData(_, chunk) {
          text += decoder.write(chunk);
          if (isJson || !chunk.includes("\n")) return;
          const lines = text.split("\n");
          text = lines.pop() ?? "";
          for (const line of lines) if (line.startsWith("data: {")) session.receive(line.slice(6));
        },
        onResponseEnd: () => isJson && session.receive(text),
        onResponseError: (_, error) => reject(error),
      };
      agent.dispatch({ origin, path: "/mcp", method, headers, body }, handler);
    });
  const session = createSession((json) => exchange("POST", json));
  const request = await session.open();
  // One peer sends this stream's headers only with its first event. The stream fails when its server is stopped.
  await Promise.race([exchange("GET").catch(() => {}), sleep(1000)]);
  return request;
}
