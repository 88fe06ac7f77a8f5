import { readFileSync } from "node:fs";
import { Hono } from "hono";
import { cartRoutes } from "./carts.ts";
import { couponRoutes } from "./coupons.ts";
import { orderRoutes } from "./orders.ts";
import { productRoutes } from "./products.ts";
import { refusal } from "./requests.ts";
import { createStore } from "./store.ts";

const document = readFileSync(new URL("../openapi.yaml", import.meta.url), "utf8");

export function createApp(token: string): Hono {
  const store = createStore();
  return new Hono()
    .get("/openapi.yaml", (c) => c.body(document, 200, { "content-type": "application/yaml" }))
    .use(async (c, next) => {
      if (c.req.header("authorization")?.replace(/^bearer /i, "Bearer ") === `Bearer ${token}`) return next();
      c.header("www-authenticate", "Bearer");
      return c.json({ code: "unauthorized", message: "The bearer token is missing or wrong." }, 401);
    })
    .route("/", productRoutes(store))
    .route("/", cartRoutes(store))
    .route("/", couponRoutes(store))
    .route("/", orderRoutes(store))
    .notFound((c) => refusal(404, "not_found", `There is no route ${c.req.method} ${c.req.path}.`).getResponse());
}
