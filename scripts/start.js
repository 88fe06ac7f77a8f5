// `npm start` sets up and runs the tour; `npm start -- ARGS` sets up and runs the CLI.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import "./build-cli.js";

const root = join(import.meta.dirname, "..");
const cli = join(root, "apps/cli/dist/toolrail.js");
const tour = [join(root, "node_modules/tsx/dist/cli.mjs"), join(root, "examples/tour/src/main.ts"), cli];
const args = process.argv.slice(2);
const command = args.length > 0 ? [cli, ...args] : tour;
// npm changes to the project's root, but paths in the arguments are relative to the user's working folder.
process.exit(spawnSync(process.execPath, command, { cwd: process.env.INIT_CWD, stdio: "inherit" }).status ?? 1);
