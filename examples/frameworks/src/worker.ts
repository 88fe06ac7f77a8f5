// A worker process, which makes the attempts that it is given and then ends.
import { openApiGateway } from "@toolrail/framework-adapter";
import { sqliteStores } from "@toolrail/gateway/sqlite";
import type { Attempt, Outcome } from "./attempt.ts";

/** An attempt as JSON. */
export type Task = Omit<Attempt, "tools"> & { tools: "own" | "toolrail" };

const [framework, tasks = "[]"] = process.argv.slice(2);
const { attempt } = await import(`./${framework}.ts`);
const outcomes: Outcome[] = [];
for (const task of JSON.parse(tasks) as Task[]) {
  const stores = sqliteStores(task.folder);
  const gateway = await openApiGateway(`${task.shop}/openapi.json`, { namespace: "shop", stores });
  outcomes.push(await attempt({ ...task, tools: task.tools === "own" ? "own" : gateway }));
  await gateway.close();
  stores.close();
}
console.log(JSON.stringify(outcomes));
