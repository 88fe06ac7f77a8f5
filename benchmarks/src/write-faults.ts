// Runs the full fault-injection benchmark. Its optional arguments are the random seed, the number of writes, and the
// share of attempts that are killed. SIGINT to this process ends the run early, and the writes so far are checked.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { faultRun } from "./writes/fault-run.ts";

const home = mkdtempSync(join(tmpdir(), "toolrail-faults-"));
const [seed = 1, writes = 1000, kills = 0.1] = process.argv.slice(2).map(Number);
const stop = new AbortController();
process.once("SIGINT", () => stop.abort());
const report = await faultRun({ home, seed, writes, agents: 16, kills, cuts: 0.2, signal: stop.signal });
console.log(JSON.stringify({ seed, ...report }, null, 2));

if (Object.values(report.faults).flat().length === 0) rmSync(home, { recursive: true });
else throw new Error(`The run found lost, duplicated or unsettled writes. Its home is ${home}`);
