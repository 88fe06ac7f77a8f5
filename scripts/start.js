// `npm start` sets up and runs the tour; `npm start -- ARGS` sets up and runs the CLI.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import "./setup.js";

const root = join(import.meta.dirname, "..");
const bin = (/** @type {string} */ path) => join(root, "node_modules", path);

const build = spawnSync(process.execPath, [bin("turbo/bin/turbo"), "run", "build", "--filter=toolrail", "--only"], {
  cwd: root,
  encoding: "utf8",
  env: { ...process.env, TURBO_TELEMETRY_DISABLED: "1" },
});
if (build.status !== 0) {
  process.stderr.write(`${build.stdout}${build.stderr}`);
  process.exit(1);
}

const cli = join(root, "apps/cli/dist/toolrail.js");
const args = process.argv.slice(2);
const command =
  args.length > 0 ? [cli, ...args] : [bin("tsx/dist/cli.mjs"), join(root, "examples/tour/src/main.ts"), cli];
// npm moves to the project's root; paths in the arguments are meant from where the user stands.
process.exit(spawnSync(process.execPath, command, { cwd: process.env.INIT_CWD, stdio: "inherit" }).status ?? 1);
