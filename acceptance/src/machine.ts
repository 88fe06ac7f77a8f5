import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { execa } from "execa";
import type { Release } from "./release.ts";

export type Machine = ReturnType<typeof newMachine>;

/** A new user's machine: an empty home and project outside the checkout, one Node, and none of the workspace's bins. */
export function newMachine(release: Release, node = process.execPath) {
  const root = mkdtempSync(join(release.folder, "machine-"));
  const [home, project, prefix] = [join(root, "home"), join(root, "project"), join(root, "global")];
  const system = process.env.PATH?.split(delimiter).filter((folder) => !folder.includes("node_modules")) ?? [];
  const PATH = [join(project, "node_modules/.bin"), join(prefix, "bin"), dirname(node), ...system].join(delimiter);

  function write(name: string, content: string | object): void {
    mkdirSync(dirname(join(project, name)), { recursive: true });
    writeFileSync(join(project, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  mkdirSync(home);
  mkdirSync(join(prefix, "lib"), { recursive: true });
  write("package.json", { type: "module" });

  // npm keeps the real home, for its cache and for where other packages come from.
  const forNpm = {
    PATH,
    npm_config_prefix: prefix,
    npm_config_prefer_offline: "true",
    npm_config_audit: "false",
    "npm_config_@toolrail:registry": release.registry,
    npm_config_better_sqlite3_local_prebuilds: release.folder,
    // A native module is compiled against this Node's own headers, and not taken from an earlier install.
    npm_config_nodedir: dirname(dirname(node)),
    npm_config_side_effects_cache: "false",
  };
  const installing = execa({ cwd: project, env: forNpm });
  const npm = (...args: string[]) => installing("npm", args);
  const run = execa({ cwd: project, env: { PATH, HOME: home }, extendEnv: false, stdin: "ignore" });
  return { home, project, write, installing, npm, run };
}
