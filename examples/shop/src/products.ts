import { Hono } from "hono";
import * as v from "valibot";
import { find, integer, parse, readBody, refusal } from "./requests.ts";
import { CATEGORIES, type Product } from "./seed.ts";
import type { Store } from "./store.ts";

const Digits = v.pipe(v.string(), v.digits(), v.transform(Number));
const Query = v.strictObject({
  q: v.optional(v.string(), ""),
  category: v.optional(v.picklist(CATEGORIES)),
  max_price_cents: v.optional(Digits),
  limit: v.optional(v.pipe(Digits, integer(1, 50)), "10"),
  cursor: v.optional(v.string()),
});
const Changes = v.partial(
  v.strictObject({
    name: v.pipe(v.string(), v.nonEmpty()),
    description: v.string(),
    price_cents: integer(0, 1_000_000),
    stock: integer(0, 100_000),
  }),
);

export function productRoutes(store: Store): Hono {
  return new Hono()
    .get("/products", (c) => c.json(search([...store.products.values()], parse(Query, c.req.query()))))
    .get("/products/:product_id", (c) => c.json(find(store.products, "product", c.req.param("product_id"))))
    .patch("/products/:product_id", async (c) => {
      const product = find(store.products, "product", c.req.param("product_id"));
      return c.json(Object.assign(product, await readBody(c, Changes)));
    });
}

/** The cursor is the id of the first product of the next page. */
function search(products: Product[], { q, category, max_price_cents, limit, cursor }: v.InferOutput<typeof Query>) {
  const start = cursor ? products.findIndex(({ id }) => id === cursor) : 0;
  if (start < 0) throw refusal(422, "invalid_cursor", "The cursor is not the next_cursor of any page.", "cursor");
  const words = q.toLowerCase().split(/\s+/);
  const matches = products.slice(start).filter((product) => {
    const text = `${product.name} ${product.description} ${product.category}`.toLowerCase();
    return (
      words.every((word) => text.includes(word)) &&
      (!category || product.category === category) &&
      product.price_cents <= (max_price_cents ?? Infinity)
    );
  });
  return { items: matches.slice(0, limit), next_cursor: matches[limit]?.id ?? null };
}

export function requireStock({ id, name, stock }: Product, quantity: number): void {
  if (quantity > stock) throw refusal(409, "out_of_stock", `${name} (${id}) has ${stock} in stock, not ${quantity}.`);
}
