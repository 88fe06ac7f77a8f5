import { mkdirSync, writeFileSync } from "node:fs";
import { createServer, type IncomingMessage } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { listen } from "../common/listen.ts";

/** The moments at which a write can go wrong in the service. */
export type Moment = "before_storing" | "after_storing" | "read_back";

/** Called at each stage of handling an item. Returning true drops the connection at that stage. */
type Interrupt = (name: string, moment: Moment) => boolean;

const id = { type: "string" };
const TOOLS = {
  add: {
    description: "Add an item",
    method: "POST",
    path: "/items",
    params: { name: { type: "string" } },
    undo: { tool: "remove", args: { id: { $from: "$result.id" } } },
  },
  get: { description: "Get an item", method: "GET", path: "/items/{id}", params: { id } },
  remove: { description: "Remove an item", method: "DELETE", path: "/items/{id}", params: { id } },
};

/**
 * Starts a service of named items, and puts it in `home` twice: as `plain`, which stores whatever it is sent, and as
 * `keyed`, which honours `Idempotency-Key`. `idsByName` has the ids that each name was stored under.
 */
export async function startItemService(home: string, interrupt: Interrupt = () => false) {
  const items = new Map<string, string>();
  const idsByKey = new Map<unknown, string>();
  const idsByName = new Map<string, Set<string>>();
  let count = 0;

  function add(name: string, key: unknown): [number, object] | undefined {
    if (interrupt(name, "before_storing")) return undefined;
    const id = idsByKey.get(key) ?? String(++count);
    items.set(id, name);
    idsByName.set(name, (idsByName.get(name) ?? new Set()).add(id));
    if (key) idsByKey.set(key, id);
    return interrupt(name, "after_storing") ? undefined : [201, { id, name }];
  }

  async function answer(request: IncomingMessage): Promise<[number, object] | undefined> {
    if (request.method === "POST") return add(JSON.parse(await text(request)).name, request.headers["idempotency-key"]);
    const id = request.url?.replace("/items/", "") ?? "";
    const name = items.get(id);
    if (name === undefined) return [404, {}];
    if (request.method === "DELETE" && items.delete(id)) idsByName.get(name)?.delete(id);
    return interrupt(name, "read_back") ? undefined : [200, { id, name }];
  }

  const server = createServer(async (request, response) => {
    const [status, body] = (await answer(request).catch(() => undefined)) ?? [];
    if (status) response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    else response.destroy();
  });
  // Filling a ledger blocks this process, and a connection that timed out meanwhile would be closed under the next write.
  server.keepAliveTimeout = 0;

  const service = { base_url: await listen(server), tools: TOOLS };
  mkdirSync(join(home, "catalog"), { recursive: true });
  for (const file of [{ namespace: "plain" }, { namespace: "keyed", idempotency: {} }])
    writeFileSync(join(home, "catalog", `${file.namespace}.json`), JSON.stringify({ ...file, ...service }));
  return { url: service.base_url, idsByName, close: () => server.close().closeAllConnections() };
}
