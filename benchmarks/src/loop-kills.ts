// Usage: loop-kills [KILLS] [SEED]. Needs the built CLI.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { killRun } from "./loops/kill-run.ts";

const [kills = 50, seed = 20_260_101] = process.argv.slice(2).map(Number);
const folder = mkdtempSync(join(tmpdir(), "toolrail-kills-"));
const tally = await killRun(folder, kills, seed).finally(() => rmSync(folder, { recursive: true }));
console.log(tally);
const failures = tally.commits_lost + tally.edits_lost + tally.processes_left + tally.runs - tally.succeeded;
process.exitCode = failures > 0 ? 1 : 0;
