import { Validator } from "@cfworker/json-schema";
import { afterEach, beforeEach, expect, test } from "vitest";
import { parse } from "yaml";
import { createApp } from "./app.ts";
import { startShop } from "./index.ts";

let shop;
let document;
let operations;

beforeEach(async () => {
  shop = await startShop({ token: "test-token" });
  document = parse(await (await fetch(`${shop.url}/openapi.yaml`)).text());
  operations = Object.entries(document.paths).flatMap(([path, { parameters: _, ...methods }]) =>
    Object.entries(methods).map(([method, operation]) => ({ ...operation, path, method: method.toUpperCase() })),
  );
});
afterEach(() => shop.close());

/** Calls an operation as the document says to, and checks that the document describes the reply. */
async function call(id, args = {}, token = shop.token) {
  const { method, path, requestBody, responses } = operations.find(({ operationId }) => operationId === id);
  const url = new URL(
    path.replace(/{(\w+)}/g, (_, name) => args[name]),
    shop.url,
  );
  const rest = Object.fromEntries(Object.entries(args).filter(([name]) => !path.includes(`{${name}}`)));
  if (!requestBody) url.search = new URLSearchParams(rest).toString();
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const response = await fetch(url, { method, headers, body: requestBody && JSON.stringify(rest) });
  const { status } = response;
  expect(responses).toHaveProperty(String(status));
  const { content } = document.components.responses[responses[status].$ref?.split("/").at(-1)] ?? responses[status];
  if (!content) return { status, data: await response.text() };
  const data = await response.json();
  const schema = { ...content["application/json"].schema, components: document.components };
  expect(new Validator(schema, "2020-12").validate(data).errors).toEqual([]);
  return { status, data };
}

const data = async (id, args) => (await call(id, args)).data;
const stockOf = async (product_id) => (await data("getProduct", { product_id })).stock;
const cart_id = "cart_1";

test("the document lists exactly the routes that are served", () => {
  const served = createApp("token").routes.filter(({ method, path }) => method !== "ALL" && path !== "/openapi.yaml");
  const names = (routes) => routes.map(({ method, path }) => `${method} ${path.replace(/:(\w+)/g, "{$1}")}`).sort();
  expect(names(operations)).toEqual(names(served));
});

test("every operation needs the token", async () => {
  for (const { operationId } of operations) expect((await call(operationId, {}, "wrong")).status).toBe(401);
});

test("an order is placed with a coupon, takes stock, and gives it back when cancelled", async () => {
  const [product] = (await data("listProducts", { q: "Ethiopia" })).items;
  const [coupon] = (await data("listCoupons")).items;
  const [method] = (await data("listPaymentMethods")).items;
  expect(await call("createCart")).toMatchObject({ status: 201, data: { id: cart_id } });
  await call("addCartItem", { cart_id, product_id: product.id, quantity: 2 });
  await call("applyCoupon", { cart_id, code: coupon.code });

  const order = await data("checkout", { cart_id, payment_method_id: method.id });
  expect(order).toMatchObject({ id: "order_1", subtotal_cents: 3300, discount_cents: 330, total_cents: 2970 });
  expect(await data("getOrder", { order_id: order.id })).toEqual(order);
  expect(await data("listOrders")).toEqual({ items: [order] });
  expect(await stockOf(product.id)).toBe(38);

  expect((await call("cancelOrder", { order_id: order.id })).status).toBe(204);
  expect((await call("getOrder", { order_id: order.id })).status).toBe(404);
  expect(await stockOf(product.id)).toBe(40);
});

test("each change to a cart can be taken back", async () => {
  const empty = await data("createCart");
  const item = await data("addCartItem", { cart_id, product_id: "prod_2", quantity: 1 });
  expect(await data("getCartItem", { cart_id, item_id: item.id })).toEqual(item);
  await call("applyCoupon", { cart_id, code: "WELCOME10" });
  await call("removeCoupon", { cart_id });
  await call("removeCartItem", { cart_id, item_id: item.id });
  expect(await data("getCart", { cart_id })).toEqual(empty);
  await call("deleteCart", { cart_id });
  expect((await call("getCart", { cart_id })).status).toBe(404);
});

test("products are filtered and paged", async () => {
  const first = await data("listProducts");
  const rest = await data("listProducts", { cursor: first.next_cursor, limit: 15 });
  expect(first.items).toHaveLength(10);
  expect(new Set([...first.items, ...rest.items].map(({ id }) => id)).size).toBe(25);
  expect(rest.next_cursor).toBeNull();
  const cheapTea = await data("listProducts", { category: "tea", max_price_cents: 700 });
  expect(cheapTea.items.map(({ name }) => name)).toEqual(["Rooibos", "Masala Chai"]);
});

test("a checkout that runs short of one product takes no stock", async () => {
  await call("createCart");
  for (const product_id of ["prod_1", "prod_2"]) await call("addCartItem", { cart_id, product_id, quantity: 2 });
  await call("updateProduct", { product_id: "prod_2", stock: 1 });
  expect(await call("checkout", { cart_id, payment_method_id: "pm_1" })).toEqual({
    status: 409,
    data: { code: "out_of_stock", message: "Colombia Huila (prod_2) has 1 in stock, not 2." },
  });
  expect(await stockOf("prod_1")).toBe(40);
});

test.each([
  ["listProducts", { category: "cake" }, 422, { code: "invalid_request", field: "category" }],
  ["listProducts", { cursor: "2" }, 422, { code: "invalid_cursor" }],
  ["updateProduct", { product_id: "prod_1", id: "prod_0" }, 422, { code: "invalid_request", field: "id" }],
  ["addCartItem", { cart_id, product_id: "prod_2", quantity: 0 }, 422, { field: "quantity" }],
  ["addCartItem", { cart_id, product_id: "prod_99", quantity: 1 }, 422, { field: "product_id" }],
  ["addCartItem", { cart_id, product_id: "prod_3", quantity: 1 }, 409, { code: "out_of_stock" }],
  ["addCartItem", { cart_id, product_id: "prod_1", quantity: 1 }, 409, { code: "already_in_cart" }],
  ["applyCoupon", { cart_id, code: "SUMMER25" }, 422, { code: "coupon_expired" }],
  ["checkout", { cart_id, payment_method_id: "pm_3" }, 422, { code: "payment_method_expired" }],
  ["checkout", { cart_id: "cart_2", payment_method_id: "pm_1" }, 409, { code: "empty_cart" }],
])("%s refuses %j with %i", async (id, args, status, explanation) => {
  await call("createCart");
  await call("createCart");
  await call("addCartItem", { cart_id, product_id: "prod_1", quantity: 1 });
  expect(await call(id, args)).toMatchObject({ status, data: explanation });
});
