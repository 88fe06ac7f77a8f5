// Starts the shop, and runs the real CLI against it in a throw-away home. The CLI's path is the one argument.
import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { startShop } from "@toolrail/example-shop";
import { showCommand, showResult, showStep } from "./show.ts";

type Result = { ok: boolean; write_id?: string; error?: { code: string; corrected_example?: object } };

const SALE = `let changed = 0;
for await (const { id, price_cents } of items("shop_listProducts", { category: "coffee" })) {
  await call("shop_updateProduct", { product_id: id, price_cents: price_cents - 100 });
  changed++;
}
return { changed };`;

const cli = resolve(process.argv[2] ?? "");
const home = mkdtempSync(join(tmpdir(), "toolrail-tour-"));
const shop = await startShop();
const env = { TOOLRAIL_HOME: home, SHOP_TOKEN: shop.token };

/** Runs one command and shows it. The tour stops if the outcome is not the one that it was about to explain. */
async function toolrail(expected: string, ...args: (string | object | undefined)[]): Promise<Result> {
  const words = args.map((arg) => (typeof arg === "string" ? arg : JSON.stringify(arg)));
  showCommand(words);
  const stdout = await new Promise<string>((done) =>
    execFile(process.execPath, [cli, ...words], { env, cwd: home }, (_, out) => done(out)),
  );
  const result: Result = JSON.parse(stdout);
  showResult(result);
  if ((result.error?.code ?? "ok") !== expected) throw new Error(`Expected ${expected}`);
  return result;
}

try {
  showStep("Add an API from its OpenAPI document.");
  await toolrail("ok", "add", `${shop.url}/openapi.yaml`, "--namespace", "shop", "--auth-env", "SHOP_TOKEN");

  showStep("Search in plain words. A hit is enough to call from.");
  await toolrail("ok", "search", "find products in a category", "--limit", "1");

  showStep("Make a wrong call. Nothing is sent, and the error holds the right one.");
  const { error } = await toolrail("INVALID_ARGUMENT", "call", "shop_listProducts", { catgory: "cofee", limit: "3" });

  showStep("Call again with corrected_example, keeping only what is wanted from the reply.");
  await toolrail(
    "ok",
    "call",
    "shop_listProducts",
    error?.corrected_example,
    "--select",
    "items[].{id: id, name: name}",
  );

  const createCart = ["call", "shop_createCart", "--key", "cart-for-ada", "--select", "id"];
  showStep("Write, with a key. It is on disk before it is sent.");
  const { write_id } = await toolrail("ok", ...createCart);

  showStep("Retry it. The first reply is replayed, and there is no second cart.");
  await toolrail("ok", ...createCart);

  showStep("Undo it. The inverse was derived from the document.");
  await toolrail("ok", "undo", write_id);

  showStep("Retry once more. The key is stale: it neither claims a cart that is gone nor makes another.");
  await toolrail("IDEMPOTENCY_KEY_STALE", ...createCart);

  showStep("Do bulk work in one call. The script reads every page, and only what it returns comes back.");
  writeFileSync(join(home, "sale.js"), SALE);
  console.log(`$ cat sale.js\n${SALE}`);
  const sale = await toolrail("ok", "run", "sale.js");

  showStep("One undo restores every price.");
  await toolrail("ok", "undo", sale.write_id);

  showStep("That is what an agent sees too. To connect one: npm start -s -- mcp --print-config");
} finally {
  await shop.close();
  rmSync(home, { recursive: true });
}
