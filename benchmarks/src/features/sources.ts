// The APIs that the features call, and generated documents of any size.
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { listen } from "../common/listen.ts";

const SDL = `type Row { id: ID!, name: String, size: Int }
type Query { rows(count: Int!): [Row!]! }`;
const COUNT = { type: "object", properties: { count: { type: "integer" } } };
const NOUNS = ["invoice", "parcel", "ticket", "sensor", "recipe", "lesson", "tenant", "voucher", "shift", "route"];

const rows = (length: number) =>
  Array.from({ length }, (_, id) => ({ id: String(id), name: `Row number ${id}`, size: id % 1000 }));

type McpRequest = { id?: number; method: string; params?: { arguments?: { count: number } } };

function answerMcp({ id, method, params }: McpRequest): object | undefined {
  if (id === undefined) return undefined;
  const serverInfo = { name: "rows", version: "1" };
  const results: Record<string, () => object> = {
    initialize: () => ({ protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo }),
    "tools/list": () => ({ tools: [{ name: "rows", inputSchema: COUNT, annotations: { readOnlyHint: true } }] }),
    "tools/call": () => ({ content: [{ type: "text", text: JSON.stringify(rows(params?.arguments?.count ?? 0)) }] }),
  };
  const result = results[method]?.();
  return { jsonrpc: "2.0", id, ...(result ? { result } : { error: { code: -32601, message: "No such method" } }) };
}

/** Starts a service that gives `count` rows over REST, GraphQL and MCP, and puts the first two in `home`. */
export async function startRowService(home: string) {
  const server = createServer({ keepAliveTimeout: 0 }, async (request, response) => {
    const { pathname, searchParams } = new URL(request.url ?? "", "http://localhost");
    const send = (body: unknown) => response.setHeader("content-type", "application/json").end(JSON.stringify(body));
    if (pathname === "/graphql") return send({ data: { rows: rows(Object(await json(request)).variables.count) } });
    if (pathname !== "/mcp") return send(rows(Number(searchParams.get("count") ?? 1)));
    if (request.method !== "POST") return response.writeHead(405).end();
    const answer = answerMcp((await json(request)) as McpRequest);
    return answer ? send(answer) : response.writeHead(202).end();
  });
  const url = await listen(server);
  const tools = { rows: { description: "List rows", method: "GET", path: "/rows", params: COUNT.properties } };
  const files = {
    "rest.json": JSON.stringify({ namespace: "rest", base_url: url, tools }),
    "graph.json": JSON.stringify({ namespace: "graph", graphql: ".rows.graphql", base_url: `${url}/graphql` }),
    ".rows.graphql": SDL,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(home, "catalog", name), text);
  return { url, close: () => server.close().closeAllConnections() };
}

/** An OpenAPI document with `count` reads, each of which the row service answers. */
export function openApiDocument(url: string, count: number): string {
  const row = { type: "object", properties: { id: { type: "string" }, name: { type: "string" } } };
  const content = { "application/json": { schema: { type: "array", items: { $ref: "#/components/schemas/Row" } } } };
  const paths = Array.from({ length: count }, (_, place) => {
    const [noun, zone] = [NOUNS[place % NOUNS.length], `zone${Math.floor(place / NOUNS.length)}`];
    const get = {
      operationId: `list-${zone}-${noun}s`,
      summary: `List the ${noun}s of ${zone}`,
      parameters: [{ name: "count", in: "query", description: "How many to list", schema: { type: "integer" } }],
      responses: { 200: { description: `The ${noun}s`, content } },
    };
    return [`/${zone}/${noun}s`, { get }];
  });
  return JSON.stringify({
    openapi: "3.1.0",
    info: { title: "Zones", version: "1" },
    servers: [{ url }],
    paths: Object.fromEntries(paths),
    components: { schemas: { Row: row } },
  });
}
