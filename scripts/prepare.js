// npm runs this when it installs from a git URL, and for `npm link`. So does the pnpm install that it starts, which must not recur.
import { basename } from "node:path";

if (!basename(process.env.npm_execpath ?? "").startsWith("pnpm")) await import("./build-cli.js");
