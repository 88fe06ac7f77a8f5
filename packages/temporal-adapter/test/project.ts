import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { commitAll, git, tempFolder } from "@toolrail/testing";
import { vi } from "vitest";

export const until = (condition) => vi.waitUntil(condition, { timeout: 50_000, interval: 200 });

export const verdict = (word) => `echo '{"verdict": "${word}", "reason": "Because."}'`;

/**
 * A repository with a remote and a loop, whose goal is by default a file named `done`. Agents are shell scripts, in
 * which `$N` is the iteration and `$OUT` a folder outside the run. One given as `claude` stands in for that CLI.
 */
export function project(settings, files = {}) {
  const [out, remote] = [tempFolder(), tempFolder()];
  const script = (text) => text && { command: `N=$TOOLRAIL_LOOP_ITERATION; ${text}` };
  const executable = join(out, "claude");
  writeFileSync(executable, `#!/bin/sh\nOUT=${out}\n${settings.claude}`, { mode: 0o755 });
  const loop = {
    goal: "Make a file named done",
    checks: "test -f done",
    ...settings,
    claude: undefined,
    agent: script(settings.agent) ?? { driver: "claude", executable },
    judge: script(settings.judge),
    limits: { pause_seconds: 0.01, ...settings.limits },
  };
  const directory = commitAll(tempFolder({ "loop.json": JSON.stringify(loop).replaceAll("$OUT", out), ...files }));
  git(remote, "init", "--quiet", "--bare");
  git(directory, "remote", "add", "origin", remote);
  git(directory, "push", "--quiet", "origin", "main");
  return {
    directory,
    remote,
    file: join(directory, "loop.json"),
    touch: (name) => writeFileSync(join(out, name), ""),
    has: (name) => existsSync(join(out, name)),
    read: (name) => readFileSync(join(out, name), "utf8").trim(),
    filesOn: (branch) => git(directory, "ls-tree", "-r", "--name-only", branch).split("\n"),
  };
}
