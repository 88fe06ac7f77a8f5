import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { Call, Outcome } from "./attempt.ts";
import { startShop } from "./shop.ts";
import type { Task } from "./worker.ts";

export const FRAMEWORKS = ["ai-sdk", "openai-agents", "langgraph"];

const ORDER: Call = ["call", { tool: "shop_placeOrder", args: { item: "tea" } }];
const DELETE: Call = ["batch", { ops: [{ tool: "shop_deleteOrder", args: { id: 1 } }] }];

async function runWorker(framework: string, tasks: Task[]): Promise<Outcome[]> {
  const args = ["--conditions=@toolrail/source", "--import=tsx", "worker.ts", framework, JSON.stringify(tasks)];
  const { stdout } = await promisify(execFile)(process.execPath, args, {
    cwd: fileURLToPath(new URL(".", import.meta.url)),
  });
  return JSON.parse(stdout);
}

/** Runs one job three times, with and without Toolrail: at first, as a retry, and in a new process. */
export async function demo(framework: string, folder: string): Promise<string[]> {
  const [plainShop, shop] = [await startShop(), await startShop()];
  const job = { job: "order-tea", folder };
  const without: Task = { ...job, shop: plainShop.url, tools: "own", turns: [[["place_order", { item: "tea" }]]] };
  const order: Task = { ...job, shop: shop.url, tools: "toolrail", turns: [[ORDER]] };
  const remove: Task = { ...order, job: "delete-order", turns: [[DELETE]] };
  const count = (when: string) =>
    `Orders ${when}: ${plainShop.orders.size} without Toolrail, ${shop.orders.size} with it`;
  try {
    await runWorker(framework, [without, without, order, order]);
    const lines = [count("after a retry")];
    const paused = (await runWorker(framework, [without, order, remove])).at(-1)?.paused ?? "";
    lines.push(count("after a restart"), `A DELETE in a batch ${paused ? "waits for" : "did not need"} a person`);
    await runWorker(framework, [{ ...remove, resume: { paused, approved: true } }]);
    return [...lines, `Orders after its approval, in another process: ${shop.orders.size}`];
  } finally {
    plainShop.close();
    shop.close();
  }
}
