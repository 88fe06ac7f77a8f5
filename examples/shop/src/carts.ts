import { Hono } from "hono";
import * as v from "valibot";
import { requireStock } from "./products.ts";
import { find, integer, readBody, refusal } from "./requests.ts";
import type { Bill, Cart, CartItem, Store } from "./store.ts";

const NewItem = v.strictObject({ product_id: v.string(), quantity: integer(1, 99) });

export function cartRoutes(store: Store): Hono {
  const findCart = (id: string) => find(store.carts, "cart", id);
  return new Hono()
    .post("/carts", (c) => {
      const cart: Cart = { id: store.nextId("cart"), items: new Map() };
      store.carts.set(cart.id, cart);
      return c.json(showCart(cart), 201);
    })
    .get("/carts/:cart_id", (c) => c.json(showCart(findCart(c.req.param("cart_id")))))
    .delete("/carts/:cart_id", (c) => {
      store.carts.delete(findCart(c.req.param("cart_id")).id);
      return c.body(null, 204);
    })
    .post("/carts/:cart_id/items", async (c) => {
      const wanted = await readBody(c, NewItem);
      return c.json(addItem(store, findCart(c.req.param("cart_id")), wanted), 201);
    })
    .get("/carts/:cart_id/items/:item_id", (c) => {
      const { items } = findCart(c.req.param("cart_id"));
      return c.json(find(items, "cart item", c.req.param("item_id")));
    })
    .delete("/carts/:cart_id/items/:item_id", (c) => {
      const { items } = findCart(c.req.param("cart_id"));
      items.delete(find(items, "cart item", c.req.param("item_id")).id);
      return c.body(null, 204);
    });
}

function addItem(store: Store, cart: Cart, { product_id, quantity }: v.InferOutput<typeof NewItem>): CartItem {
  const product = find(store.products, "product", product_id, "product_id");
  const existing = [...cart.items.values()].find((item) => item.product_id === product_id);
  if (existing) {
    const message = `${product.name} is already in the cart as ${existing.id}. Remove that item to change the quantity.`;
    throw refusal(409, "already_in_cart", message);
  }
  requireStock(product, quantity);
  const item = {
    id: store.nextId("item"),
    product_id,
    name: product.name,
    unit_price_cents: product.price_cents,
    quantity,
  };
  cart.items.set(item.id, item);
  return item;
}

export const showCart = (cart: Cart) => ({ id: cart.id, ...billOf(cart) });

export function billOf(cart: Cart): Bill {
  const items = [...cart.items.values()];
  const subtotal_cents = items.reduce((sum, item) => sum + item.unit_price_cents * item.quantity, 0);
  const discount_cents = Math.round((subtotal_cents * (cart.coupon?.percent_off ?? 0)) / 100);
  const coupon_code = cart.coupon?.code ?? null;
  return { items, coupon_code, subtotal_cents, discount_cents, total_cents: subtotal_cents - discount_cents };
}
