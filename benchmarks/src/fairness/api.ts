import { createServer, type ServerResponse } from "node:http";

const MEGABYTES_15 = 15_000_000;

const DRIP_MILLISECONDS = 6000;

const record = (id: number) => ({
  id,
  title: `Order ${id}`,
  state: "open",
  owner: { id: id % 97, name: `User ${id % 97}` },
  tags: ["new", "paid"],
  note: "The customer asked for delivery to the side entrance, before noon if that is possible.",
});

function records(bytes: number): Buffer {
  const length = Math.floor(bytes / JSON.stringify(record(10_000)).length);
  return Buffer.from(JSON.stringify(Array.from({ length }, (_, id) => record(id))));
}

function drip(response: ServerResponse, start: Buffer): void {
  response.write(start);
  const timer = setInterval(() => response.writableEnded || response.write(" "), 500);
  setTimeout(() => response.end(), DRIP_MILLISECONDS).unref();
  response.on("close", () => clearInterval(timer));
}

/** The API that the loads call. */
export function createApi() {
  const large = records(MEGABYTES_15);
  const bodies: Record<string, Buffer> = {
    "/medium": records(50_000),
    "/page": records(250_000),
    "/large": large,
    "/empties": Buffer.from(`[${"{},".repeat(MEGABYTES_15 / 3)}{}]`),
  };
  return createServer(({ url = "" }, response) => {
    response.setHeader("content-type", "application/json");
    if (url === "/drip") drip(response, large);
    else response.end(bodies[url] ?? "{}");
  });
}

/** The schema file of that API. */
export function apiFile(base_url: string) {
  const read = (name: string) => [name, { description: "Read", method: "GET", path: `/${name}` }];
  const params = {
    items: { type: "array", uniqueItems: true, items: { type: "object" } },
    code: { type: "string", pattern: "^(a+)+$" },
    label: { type: "string", pattern: "^(a+)+$|!" },
  };
  const add = { description: "Add items", method: "POST", path: "/items", params };
  const text = { text: { type: "string" } };
  const erase = { description: "Erase", method: "POST", path: "/erase", params: text, effect: "destructive" };
  const copy = { description: "Copy everything", method: "POST", path: "/large", params: text };
  const tools = { ...Object.fromEntries(["medium", "page", "large", "empties", "drip"].map(read)), add, erase, copy };
  return { namespace: "load", base_url, tools };
}

/** An OpenAPI document with so many operations. */
export function openApiDocument(url: string, operations: number, version: string) {
  const operation = (id: number) => ({
    operationId: `getThing${id}`,
    summary: `Get one thing of kind ${id}, as of version ${version}`,
    parameters: [{ name: "id", in: "path", required: true, schema: { type: "string" } }],
    responses: { 200: { description: "The thing", content: { "application/json": { schema: { type: "object" } } } } },
  });
  const paths = Array.from({ length: operations }, (_, id) => [`/things${id}/{id}`, { get: operation(id) }]);
  return { openapi: "3.0.3", info: { title: "Things", version }, servers: [{ url }], paths: Object.fromEntries(paths) };
}
