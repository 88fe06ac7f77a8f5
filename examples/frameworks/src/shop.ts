import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { serve } from "@hono/node-server";
import { Hono } from "hono";

const object = (properties: object) => ({ type: "object", properties, required: Object.keys(properties) });
const json = (schema: object) => ({ content: { "application/json": { schema } } });
const order = { description: "An order", ...json(object({ id: { type: "integer" }, item: { type: "string" } })) };

const DOCUMENT = {
  openapi: "3.1.0",
  servers: [{ url: "/" }],
  paths: {
    "/orders": {
      post: {
        operationId: "placeOrder",
        summary: "Place an order",
        requestBody: json(object({ item: { type: "string" } })),
        responses: { 201: order },
      },
    },
    "/orders/{id}": {
      parameters: [{ name: "id", in: "path", required: true, schema: { type: "integer" } }],
      get: { operationId: "getOrder", summary: "Get an order", responses: { 200: order } },
      delete: { operationId: "deleteOrder", summary: "Delete an order" },
    },
  },
};

/** A shop that makes a new order for every POST, as most APIs do. `writes` lists what it was asked to change. */
export async function startShop() {
  const orders = new Map<string, object>();
  const writes: string[] = [];
  let lastId = 0;
  const app = new Hono()
    .get("/openapi.json", (c) => c.json(DOCUMENT))
    .post("/orders", async (c) => {
      const made = { item: (await c.req.json()).item, id: ++lastId };
      orders.set(String(made.id), made);
      writes.push(`order ${made.id}`);
      return c.json(made, 201);
    })
    .get("/orders/:id", (c) => (orders.has(c.req.param("id")) ? c.json(orders.get(c.req.param("id"))) : c.notFound()))
    .delete("/orders/:id", (c) => {
      writes.push(`delete ${c.req.param("id")}`);
      return orders.delete(c.req.param("id")) ? c.body(null, 204) : c.notFound();
    });
  const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port: 0, overrideGlobalObjects: false });
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, orders, writes, close: () => void server.close() };
}

/** The tool that a program has without Toolrail. */
export async function placeOrder(shop: string, order: { item: string }): Promise<unknown> {
  return (await fetch(`${shop}/orders`, { method: "POST", body: JSON.stringify(order) })).json();
}
