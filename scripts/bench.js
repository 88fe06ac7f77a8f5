// `npm run bench` measures speed beside the peer; `npm run bench NAME ARGS` runs another of benchmarks/package.json.
import { spawnSync } from "node:child_process";

const [name = "speed", ...args] = process.argv.slice(2);
const { status } = spawnSync("npm", ["run", "--prefix", "benchmarks", name, "--", ...args], { stdio: "inherit" });
process.exit(status ?? 1);
