import { join } from "node:path";
import { inShop } from "./in-shop.ts";

await inShop(({ operator }) => operator.evaluate(join(import.meta.dirname, "../shop.eval.yaml")));
