// Runs the full fault-injection benchmark. The optional argument is the random seed.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { faultRun } from "./writes/fault-run.ts";

const home = mkdtempSync(join(tmpdir(), "toolrail-faults-"));
const seed = Number(process.argv[2] ?? 1);
const report = await faultRun({ home, seed, writes: 1000, kills: 0.1, cuts: 0.2 });
console.log(JSON.stringify({ seed, ...report }, null, 2));

if (Object.values(report.faults).flat().length === 0) rmSync(home, { recursive: true });
else throw new Error(`The run found lost, duplicated or unsettled writes. Its home is ${home}`);
