import { createServer, type IncomingHttpHeaders } from "node:http";
import { text } from "node:stream/consumers";
import type { JsonSchema } from "@toolrail/error-shape";
import { listen } from "../common/listen.ts";

export type Request = { method: string; url: string; headers: IncomingHttpHeaders; body: string };

/** A loopback server in place of every host. It keeps each request, and answers with `reply`. */
export async function startRecorder() {
  const state = { requests: [] as Request[], reply: {} as unknown };
  const server = createServer(async (incoming, response) => {
    const { method = "", url = "", headers } = incoming;
    state.requests.push({ method, url, headers, body: await text(incoming) });
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(state.reply));
  });
  const url = await listen(server);
  return Object.assign(state, { url, close: () => server.close().closeAllConnections() });
}

/** A value of the shape that a tool declares for its reply. */
export function standIn({ type, properties = {}, items }: JsonSchema = {}): unknown {
  const [first = "object"] = [type ?? []].flat();
  if (first === "array") return [standIn(items as JsonSchema | undefined)];
  if (first !== "object") return { string: "1", boolean: true }[first] ?? 1;
  return Object.fromEntries(Object.entries(properties).map(([name, child]) => [name, standIn(child)]));
}
