// Times each feature through each interface that has it, on a small and a large input. Its optional arguments are
// patterns for the features and for the interfaces to time.
import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { openHome } from "@toolrail/home";
import { median } from "./common/quantile.ts";
import { INTERFACES, type Use } from "./features/interfaces.ts";
import { openApiDocument, startRowService } from "./features/sources.ts";
import { startItemService } from "./writes/item-service.ts";

/** A cell is the median of up to this many runs. It takes no more once they have taken `ENOUGH_MS`. */
const MAX_RUNS = 7;
const ENOUGH_MS = 700;

/** `send` is for what a feature needs beforehand, and is not timed. It gives the `write_id`. */
type Setting = { send(use: Use): Promise<string>; document(count: number): { file: string; namespace: string } };

type Feature = {
  unit: string;
  sizes: [small: number, large: number];
  isForPeople?: true;
  prepare(count: number, setting: Setting): Use | Promise<Use>;
};

function batch(length: number): Use {
  const ops = Array.from({ length }, () => ({ tool: "plain_add", args: { name: randomUUID() } }));
  return { name: "batch", args: { ops, idempotency_key: randomUUID() } };
}

function script(count: number): Use {
  const code = `for (let n = 0; n < ${count}; n++) await call("plain_add", { name: "${randomUUID()} " + n });`;
  return { name: "run", args: { code, idempotency_key: randomUUID() } };
}

const read =
  (tool: string, select?: string) =>
  (count: number): Use => ({ name: "read", args: { tool, args: { count }, select } });

const FEATURES: Record<string, Feature> = {
  Batch: { unit: "writes", sizes: [2, 200], prepare: batch },
  Script: { unit: "writes", sizes: [2, 500], prepare: script },
  Undo: {
    unit: "writes of a batch",
    sizes: [2, 200],
    prepare: async (count, { send }) => ({ name: "undo", args: { write_id: await send(batch(count)) } }),
  },
  History: { unit: "writes", sizes: [2, 100], prepare: (limit) => ({ name: "history", args: { limit } }) },
  "`select`": { unit: "rows", sizes: [10, 50_000], prepare: read("rest_rows", "[?size == `7`].name") },
  "GraphQL call": { unit: "rows", sizes: [10, 20_000], prepare: read("graph_rows") },
  "Proxied MCP call": { unit: "rows", sizes: [10, 20_000], prepare: read("proxied_rows") },
  Grade: {
    unit: "tools",
    sizes: [2, 200],
    isForPeople: true,
    async prepare(count, { send, document }) {
      const args = document(count);
      await send({ name: "add", args });
      return { name: "grade", args };
    },
  },
  Import: {
    unit: "operations",
    sizes: [10, 4000],
    isForPeople: true,
    prepare: (count, { document }) => ({ name: "add", args: document(count) }),
  },
};

const [featurePattern, interfacePattern] = [2, 3].map((place) => new RegExp(process.argv[place] ?? "", "i"));
const features = Object.entries(FEATURES).filter(([name]) => featurePattern?.test(name));
const interfaces = Object.entries(INTERFACES).filter(([name]) => interfacePattern?.test(name));
/** Milliseconds, by interface, feature and size. */
const times = new Map<string, number>();
const tenth = (size: number) => size / 10;

for (const [interfaceName, open] of interfaces) {
  const folder = mkdtempSync(join(tmpdir(), "toolrail-features-"));
  const [items, rows] = [await startItemService(folder), await startRowService(folder)];
  // By default the grader waits between requests, which would hide its own cost.
  writeFileSync(join(folder, "config.yaml"), "grading: { requests_per_second: 100000 }");
  const home = openHome({ folder, env: {} });
  const added = await home.add(`${rows.url}/mcp`, { namespace: "proxied", trustHints: true });
  if (!added.ok) throw new Error(added.error.message);
  for (let made = 0; made < 100; made++) await home.gateway.call({ tool: "plain_add", args: { name: randomUUID() } });
  const connection = await open(home);
  let documents = 0;

  const setting: Setting = {
    async send(use) {
      const result = await connection.send(use);
      if (!result.ok) throw new Error(`${interfaceName}, ${use.name}: ${JSON.stringify(result.error)}`);
      return result.write_id ?? "";
    },
    document(count) {
      const file = join(folder, "document.json");
      writeFileSync(file, openApiDocument(rows.url, count));
      return { file, namespace: `zones${++documents}` };
    },
  };

  async function time({ prepare }: Feature, count: number): Promise<number> {
    const runs: number[] = [];
    for (const until = performance.now() + ENOUGH_MS; runs.length < MAX_RUNS && performance.now() < until; ) {
      const use = await prepare(count, setting);
      const started = performance.now();
      await setting.send(use);
      runs.push(performance.now() - started);
    }
    return median(runs);
  }

  try {
    for (const [name, feature] of features) {
      if (feature.isForPeople && !["Library", "CLI"].includes(interfaceName)) continue;
      const [small, large] = feature.sizes;
      // The first size is timed twice, which warms the code. Each run of the CLI is cold anyway.
      const sizes = interfaceName === "CLI" ? [small, large] : [tenth(large), large, tenth(large), small];
      for (const count of sizes) times.set(`${interfaceName} ${name} ${count}`, await time(feature, count));
    }
  } finally {
    await connection.close?.();
    await home.close();
    for (const service of [items, rows]) service.close();
    rmSync(folder, { recursive: true });
  }
}

const show = (value?: number) => (value ? Number(value.toPrecision(2)).toLocaleString("en") : "");
const printRow = (cells: string[]) => console.log(`| ${cells.join(" | ")} |`);
printRow(["Feature", "Input", ...interfaces.map(([name]) => name), "Growth"]);
console.log(`|${"---|".repeat(interfaces.length + 3)}`);
for (const [name, { unit, sizes }] of features) {
  const at = (count: number, interfaceName = "Library") => times.get(`${interfaceName} ${name} ${count}`);
  for (const count of sizes) {
    const growth = count === sizes[1] ? Number(at(count)) / Number(at(tenth(count))) : undefined;
    const cells = interfaces.map(([interfaceName]) => show(at(count, interfaceName)));
    printRow([count === sizes[0] ? name : "", `${count.toLocaleString("en")} ${unit}`, ...cells, show(growth)]);
  }
}
console.log(`\nLoad average: ${loadavg()[0]?.toFixed(1)}`);
