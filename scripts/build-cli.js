// Installs dependencies and builds only the CLI. It prints nothing unless it fails.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import "./setup.js";

const root = join(import.meta.dirname, "..");
const turbo = join(root, "node_modules/turbo/bin/turbo");

const build = spawnSync(process.execPath, [turbo, "run", "build", "--filter=toolrail"], {
  cwd: root,
  encoding: "utf8",
  env: { ...process.env, TURBO_TELEMETRY_DISABLED: "1" },
});
if (build.status !== 0) {
  process.stderr.write(`${build.stdout}${build.stderr}`);
  process.exit(1);
}
