import { Hono } from "hono";
import * as v from "valibot";
import { billOf } from "./carts.ts";
import { requireStock } from "./products.ts";
import { find, readBody, refusal } from "./requests.ts";
import type { Order, Store } from "./store.ts";

const Checkout = v.strictObject({ cart_id: v.string(), payment_method_id: v.string() });

export function orderRoutes(store: Store): Hono {
  return new Hono()
    .get("/payment-methods", (c) => c.json({ items: [...store.paymentMethods.values()] }))
    .post("/orders", async (c) => c.json(checkout(store, await readBody(c, Checkout)), 201))
    .get("/orders", (c) => c.json({ items: [...store.orders.values()] }))
    .get("/orders/:order_id", (c) => c.json(find(store.orders, "order", c.req.param("order_id"))))
    .delete("/orders/:order_id", (c) => {
      const order = find(store.orders, "order", c.req.param("order_id"));
      for (const item of order.items) find(store.products, "product", item.product_id).stock += item.quantity;
      store.orders.delete(order.id);
      return c.body(null, 204);
    });
}

function checkout(store: Store, { cart_id, payment_method_id }: v.InferOutput<typeof Checkout>): Order {
  const bill = billOf(find(store.carts, "cart", cart_id, "cart_id"));
  const method = find(store.paymentMethods, "payment method", payment_method_id, "payment_method_id");
  if (method.expired) throw refusal(422, "payment_method_expired", `${method.label} has expired.`, "payment_method_id");
  if (bill.items.length === 0) throw refusal(409, "empty_cart", `${cart_id} is empty. Add an item first.`);

  // Every item is checked before any stock is taken, so a refused order changes nothing.
  const wanted = bill.items.map(({ product_id, quantity }) => ({
    product: find(store.products, "product", product_id),
    quantity,
  }));
  for (const { product, quantity } of wanted) requireStock(product, quantity);
  for (const { product, quantity } of wanted) product.stock -= quantity;

  const order = { id: store.nextId("order"), cart_id, payment_method_id, ...bill };
  store.orders.set(order.id, order);
  return order;
}
