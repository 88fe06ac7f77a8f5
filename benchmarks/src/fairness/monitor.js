// Loaded into the server. It reports peak memory, and the most CPU time that the event loop's thread used between two
// ticks of a timer, which other programs on the machine affect far less than they do a latency. It needs Linux.
import { readFileSync } from "node:fs";

const threadMilliseconds = () => Number.parseInt(readFileSync("/proc/thread-self/schedstat", "utf8"), 10) / 1e6;

let last = threadMilliseconds();
let longest = 0;
setInterval(() => {
  const now = threadMilliseconds();
  longest = Math.max(longest, now - last);
  last = now;
}, 2).unref();

process.on("message", () => {
  process.send?.({ block: longest, megabytes: process.resourceUsage().maxRSS / 1024 });
  longest = 0;
});
process.channel?.unref();
