// Runs the full fault-injection benchmark. Its optional arguments are the random seed, the number of writes, and the
// share of attempts that are killed. SIGINT to this process ends the run early, and the writes so far are checked.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { faultRun } from "./writes/fault-run.ts";

const home = mkdtempSync(join(tmpdir(), "toolrail-faults-"));
// Each kill costs a start of the CLI, so by default a run has about the same number of them at any length.
const [seed = 1, writes = 1000, kills = Math.min(0.1, 100 / writes)] = process.argv.slice(2).map(Number);
const stop = new AbortController();
process.once("SIGINT", () => stop.abort());
const report = await faultRun({ home, seed, writes, agents: 16, kills, cuts: 0.2, signal: stop.signal });
const { duplicated, missing_from_the_ledger, missing_from_the_service, unsettled } = report.faults;
const count = (value: number) => value.toLocaleString("en");
console.log(`| Measure, with seed ${seed} | Result |
|---|---|
| Writes acknowledged | ${count(report.acknowledged)}, in ${count(report.tries)} tries |
| Processes killed, and connections cut | ${count(report.kills)} and ${count(report.cuts)} |
| Unknown outcomes resolved | ${count(report.resolved_by_a_person)} |
| Duplicates | ${duplicated.length} |
| Acknowledged writes missing from the ledger, or from the service | ${missing_from_the_ledger.length + missing_from_the_service.length} |
| Writes left unsettled | ${unsettled.length} |`);

if (Object.values(report.faults).flat().length === 0) rmSync(home, { recursive: true });
else
  throw new Error(`The run found lost, duplicated or unsettled writes. Its home is ${home}`, { cause: report.faults });
