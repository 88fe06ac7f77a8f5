// Runs the full fault-injection benchmark. The optional arguments are the random seed and the number of writes.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { faultRun } from "./writes/fault-run.ts";

const home = mkdtempSync(join(tmpdir(), "toolrail-faults-"));
const seed = Number(process.argv[2] ?? 1);
const writes = Number(process.argv[3] ?? 1000);
// Starting a process costs as much as hundreds of writes, so a longer run has about the same number of kills.
const report = await faultRun({ home, seed, writes, agents: 16, kills: Math.min(0.1, 100 / writes), cuts: 0.2 });
console.log(JSON.stringify({ seed, ...report }, null, 2));

if (Object.values(report.faults).flat().length === 0) rmSync(home, { recursive: true });
else throw new Error(`The run found lost, duplicated or unsettled writes. Its home is ${home}`);
