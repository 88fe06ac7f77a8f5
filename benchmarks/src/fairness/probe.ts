// The other caller and its API, in a process of their own so that making a load does not delay them. It sends reads at a
// fixed rate without waiting for answers, so a stall counts once for each read that it holds up.
import { once } from "node:events";
import { createServer } from "node:http";
import { listen } from "../common/listen.ts";
import { connect } from "./client.ts";

const INTERVAL_MILLISECONDS = 20;
const WARM_UP_READS = 50;

const api = createServer((_, response) => response.setHeader("content-type", "application/json").end('{"id":1}'));
process.on("disconnect", () => process.exit());
process.send?.(await listen(api));

for (;;) {
  const [url] = await once(process, "message");
  const use = await connect(url, "other");
  const read = async () => {
    const started = performance.now();
    const outcome = await use("read", { tool: "small_get" });
    if (outcome !== "ok") throw new Error(`The other caller's read gave ${outcome}`);
    return performance.now() - started;
  };
  for (let count = 0; count < WARM_UP_READS; count++) await read();
  const reads: Promise<number>[] = [];
  const timer = setInterval(() => reads.push(read()), INTERVAL_MILLISECONDS);
  process.send?.("started");
  await once(process, "message");
  clearInterval(timer);
  process.send?.(await Promise.all(reads));
}
