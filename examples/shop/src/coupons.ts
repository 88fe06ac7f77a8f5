import { Hono } from "hono";
import * as v from "valibot";
import { showCart } from "./carts.ts";
import { find, readBody, refusal } from "./requests.ts";
import type { Store } from "./store.ts";

const Choice = v.strictObject({ code: v.pipe(v.string(), v.toUpperCase()) });

export function couponRoutes(store: Store): Hono {
  return new Hono()
    .get("/coupons", (c) => c.json({ items: [...store.coupons.values()] }))
    .put("/carts/:cart_id/coupon", async (c) => {
      const { code } = await readBody(c, Choice);
      const cart = find(store.carts, "cart", c.req.param("cart_id"));
      const coupon = find(store.coupons, "coupon", code, "code");
      if (coupon.expired) throw refusal(422, "coupon_expired", `The coupon ${code} has expired.`, "code");
      cart.coupon = coupon;
      return c.json(showCart(cart));
    })
    .delete("/carts/:cart_id/coupon", (c) => {
      find(store.carts, "cart", c.req.param("cart_id")).coupon = undefined;
      return c.body(null, 204);
    });
}
