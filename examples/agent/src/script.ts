import type { Conversation, ScriptedReply } from "@toolrail/example-mock-model";

type Product = { id: string; name: string; price_cents: number; stock: number };
type Seen = {
  data: { id: string; total_cents: number; items: [Product] };
  error: { corrected_example: object };
};

const read = (tool: string, args?: object): [string, object] => ["read", { tool: `shop_${tool}`, args }];
const call = (tool: string, args?: object): [string, object] => ["call", { tool: `shop_${tool}`, args }];
const dollars = (cents: number) => `$${(cents / 100).toFixed(2)}`;

/** The mock model's replies. Ids, prices and the corrected call are taken from the results, as a model would take them. */
export function script({ task, turn, results }: Conversation): ScriptedReply {
  const seen = (index: number): Seen => JSON.parse(results.at(index)?.split("\n")[1] ?? "");
  const q = /Yirgacheffe|Kenya|Sencha/.exec(task)?.[0];
  if (q === "Yirgacheffe") return order(turn, seen);
  if (turn === 1) return { calls: [read("listProducts", { q })] };
  const [{ name, stock, price_cents }] = seen(0).data.items;
  return { text: stock > 0 ? `${name} costs ${dollars(price_cents)}.` : `${name} is out of stock.` };
}

function order(turn: number, seen: (index: number) => Seen): ScriptedReply {
  switch (turn) {
    case 1:
      return {
        calls: [
          ["plan", { text: "Find the coffee and the default payment method, fill a cart, check out." }],
          ["search", { query: "add a product to a cart and check out" }],
        ],
      };
    case 2:
      return { calls: [read("listProducts", { q: "Yirgacheffe" }), read("listPaymentMethods"), call("createCart")] };
    case 3:
      return {
        calls: [call("addCartItem", { cartId: seen(-1).data.id, product_id: seen(2).data.items[0].id, quantity: "2" })],
      };
    case 4:
      return { text: "The error has the right call.", calls: [call("addCartItem", seen(-1).error.corrected_example)] };
    case 5:
      return { calls: [call("checkout", { cart_id: seen(4).data.id, payment_method_id: seen(3).data.items[0].id })] };
    default:
      return { text: `I placed ${seen(-1).data.id} for ${dollars(seen(-1).data.total_cents)}.` };
  }
}
