// The other caller and its API, in a process of their own so that making a load does not delay them. It sends reads at a
// fixed rate without waiting for answers, so a stall counts once for each read that it holds up.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { listen } from "../common/listen.ts";
import { connect } from "./client.ts";

/** How long a read took, and how much CPU time the server's event loop used meanwhile, in milliseconds. */
export type Wait = { wall: number; cpu: number };

const INTERVAL_MILLISECONDS = 20;
const WARM_UP_READS = 100;

const api = createServer((_, response) => response.setHeader("content-type", "application/json").end('{"id":1}'));
process.on("disconnect", () => process.exit());
process.send?.(await listen(api));

for (;;) {
  const [{ url, pid }] = await once(process, "message");
  const serverTime = () => Number.parseInt(readFileSync(`/proc/${pid}/schedstat`, "utf8"), 10) / 1e6;
  const use = await connect(url, "other");
  const read = async () => {
    const started = { wall: performance.now(), cpu: serverTime() };
    const outcome = await use("read", { tool: "small_get" });
    if (outcome !== "ok") throw new Error(`The other caller's read gave ${outcome}`);
    return { wall: performance.now() - started.wall, cpu: serverTime() - started.cpu };
  };
  // They go at once, which leaves as many connections open.
  await Promise.all(Array.from({ length: WARM_UP_READS }, read));
  const reads: Promise<Wait>[] = [];
  const timer = setInterval(() => reads.push(read()), INTERVAL_MILLISECONDS);
  process.send?.("started");
  await once(process, "message");
  clearInterval(timer);
  process.send?.(await Promise.all(reads));
}
