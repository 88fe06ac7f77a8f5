// Whether scripts repeat or lose a write under faults. The arguments are the number of scripts and a seed.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runFaults } from "./scripts/faults.ts";

const [scripts = 500, seed = 1] = process.argv.slice(2).map(Number);
const folder = mkdtempSync(join(tmpdir(), "toolrail-script-faults-"));
const totals = await runFaults({ folder, scripts, seed, killRate: 0.004 }).finally(() =>
  rmSync(folder, { recursive: true }),
);
console.log({ scripts, seed, ...totals });
process.exitCode = Number(totals.duplicates + totals.lost > 0);
