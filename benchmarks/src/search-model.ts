// Measures search with an embedding model: its quality on unseen APIs, and its speed at about 10,000 tools.
import { loadavg } from "node:os";
import { join } from "node:path";
import { downloadModel, loadModel } from "@toolrail/embeddings";
import { materialRoot } from "./common/material.ts";
import { quantile } from "./common/quantile.ts";
import { toolrail } from "./search/engines.ts";
import { score } from "./search/score.ts";
import { type TestSet, unseenSets } from "./search/sets.ts";

const COPIES = ["a", "b", "c", "d"];

async function time(work: () => Promise<unknown>) {
  const [startedAt, cpuBefore] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(cpuBefore);
  return { wall_ms: performance.now() - startedAt, cpu_ms: (user + system) / 1000 };
}

const name = process.argv[2] ?? "Xenova/all-MiniLM-L6-v2";
const folder = join(materialRoot(), "models", name);
await downloadModel(name, folder);
const model = await loadModel(folder);

const sets: TestSet[] = [];
for await (const set of unseenSets()) sets.push(set);
const tools = [...(sets[0]?.tools.values() ?? [])];
const engine = toolrail(tools, model);
console.log({ tools: tools.length, indexing_and_embedding: await time(() => engine.search("start")) });
for (const set of sets) console.log(set.name, await score(set, engine));
engine.close();

const copied = COPIES.flatMap((copy) =>
  tools.map((tool) => ({ ...tool, namespace: copy + tool.namespace, name: copy + tool.name })),
);
const large = toolrail(copied, model);
await large.search("start");
const times: Awaited<ReturnType<typeof time>>[] = [];
for (const { query } of sets.flatMap(({ requests }) => requests)) times.push(await time(() => large.search(query)));
large.close();
for (const measure of ["wall_ms", "cpu_ms"] as const) {
  const values = times.map((each) => each[measure]);
  console.log({ tools: copied.length, measure, median: quantile(values, 0.5), p99: quantile(values, 0.99) });
}
console.log({ load: loadavg()[0] });
