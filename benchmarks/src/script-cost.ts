// What a warm script adds to a run, and to each call of a tool that does nothing.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import type { Result } from "@toolrail/gateway";
import { openHome } from "@toolrail/home";
import { median } from "./common/quantile.ts";

const CALLS = 200;
const folder = mkdtempSync(join(tmpdir(), "toolrail-script-cost-"));
const tools = { ping: { description: "Ping", method: "GET", path: "/ping" } };
mkdirSync(join(folder, "catalog"));
writeFileSync(
  join(folder, "catalog/app.json"),
  JSON.stringify({ namespace: "app", base_url: "http://127.0.0.1", tools }),
);
// Middleware answers each call, so no request is sent.
const { gateway, close } = openHome({
  folder,
  env: {},
  middleware: [async () => ({ ok: true, data: { pong: true } })],
});

/** The median milliseconds on the clock and of CPU, after a warm-up. */
async function measure(work: () => Promise<Result>): Promise<{ wall: number; cpu: number }> {
  const samples = [];
  for (let round = 0; round < 40; round++) {
    const [started, used] = [performance.now(), process.cpuUsage()];
    const result = await work();
    if (!result.ok) throw new Error(result.error.message);
    const { user, system } = process.cpuUsage(used);
    if (round >= 15) samples.push({ wall: performance.now() - started, cpu: (user + system) / 1000 });
  }
  return { wall: median(samples.map(({ wall }) => wall)), cpu: median(samples.map(({ cpu }) => cpu)) };
}

const direct = await measure(() =>
  gateway.pipeline(async ({ run }) => {
    for (let count = 0; count < CALLS; count++) await run({ tool: "app_ping" });
    return { ok: true };
  }),
);
const scripted = await measure(() =>
  gateway.run({ code: `for (let n = 0; n < ${CALLS}; n++) await call("app_ping")` }),
);
const empty = await measure(() => gateway.run({ code: "return 1" }));
const eachCall = (clock: "cpu" | "wall") => ((scripted[clock] - empty[clock] - direct[clock]) / CALLS).toFixed(2);
console.log(`| Added by | CPU time | Wall time |
|---|---|---|
| A script | ${empty.cpu.toFixed(1)} ms | ${empty.wall.toFixed(1)} ms |
| Each call | ${eachCall("cpu")} ms | ${eachCall("wall")} ms |

Load average: ${loadavg()[0]?.toFixed(1)}`);
await close();
rmSync(folder, { recursive: true });
