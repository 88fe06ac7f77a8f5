// Installs the workspace if the lockfile has changed since the last install. Plain JavaScript, because it runs first.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const root = join(import.meta.dirname, "..");
const stamp = join(root, "node_modules", ".installed");
// Native modules are built for one version of Node.
const wanted = `${process.versions.modules}\n${readFileSync(join(root, "pnpm-lock.yaml"), "utf8")}`;
const installed = existsSync(stamp) ? readFileSync(stamp, "utf8") : undefined;

if (installed !== wanted) {
  const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const isOtherNode = installed !== undefined && !installed.startsWith(`${process.versions.modules}\n`);
  const install = `npx --yes ${packageManager} install --frozen-lockfile${isOtherNode ? " --force" : ""}`;
  // Stdout is left to the command that the user asked for.
  const { status } = spawnSync(install, { cwd: root, shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
  writeFileSync(stamp, wanted);
}
