// Measures how often search finds the right tool, beside plain FTS5. Given a folder of public sets (see
// docs/search.md), it measures those too and redraws the chart in the docs.
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { barChart } from "./common/chart.ts";
import { toolrail } from "./search/engines.ts";
import { plainFts5 } from "./search/plain-fts5.ts";
import { score } from "./search/score.ts";
import { ownSets, setsIn, unseenSets } from "./search/sets.ts";

const ENGINES = [
  { name: "Plain FTS5", colour: "#8a8f98", open: plainFts5 },
  { name: "Toolrail", colour: "#1f6feb", open: toolrail },
];

// npm runs a script in its package's folder, and INIT_CWD is the user's working folder.
const data = process.argv[2] && resolve(process.env.INIT_CWD ?? ".", process.argv[2]);
const table: object[] = [];
const bars: { label: string; values: number[] }[] = [];
for (const sets of [unseenSets(), ownSets(), ...(data ? [setsIn(data)] : [])]) {
  for await (const set of sets) {
    const values: number[] = [];
    for (const { name, open } of ENGINES) {
      const engine = open([...set.tools.values()]);
      const scored = await score(set, engine);
      engine.close();
      table.push({ set: set.name, tools: set.tools.size, requests: set.requests.length, engine: name, ...scored });
      values.push(scored.recall5);
    }
    if (!set.name.endsWith("-dev")) bars.push({ label: set.name, values });
  }
}
console.table(table);
const title = "Right tools among the first five hits, in percent";
if (data) writeFileSync(join(import.meta.dirname, "../../docs/search.svg"), barChart(title, ENGINES, bars));
