import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { commitAll, git, tempFolder } from "@toolrail/testing";
import { onTestFinished, vi } from "vitest";
import { openLoops, readLoopFile } from "../src/index.ts";

/**
 * A repository with a loop in it, whose goal is by default a file named `done`. An agent given as text is a shell
 * script, in which `$N` is the iteration and `$OUT` a folder outside the run.
 */
export function project(settings, files = {}, { host = {}, isRepository = true } = {}) {
  const out = tempFolder();
  const script = (spec) => (typeof spec === "string" ? { command: `N=$TOOLRAIL_LOOP_ITERATION; ${spec}` } : spec);
  const loop = {
    goal: "Make a file named done",
    checks: "test -f done",
    ...settings,
    agent: [settings.agent].flat().map(script),
    judge: script(settings.judge),
    limits: { pause_seconds: 0.01, ...settings.limits },
  };
  const directory = tempFolder({ "loop.json": JSON.stringify(loop).replaceAll("$OUT", out), ...files });
  if (isRepository) commitAll(directory);
  const folder = tempFolder();
  const loops = openLoops({ folder, ...host });
  onTestFinished(loops.close);
  const start = async (options = {}) =>
    loops.start(await readLoopFile(join(directory, "loop.json")), { directory, ...options });
  return {
    directory,
    folder,
    out,
    loops,
    start,
    run: async (options = {}) => (await start(options)).result,
    resume: async ({ data }, caps = {}) => (await loops.resume(data.run_id, { caps })).result,
    approve: async ({ data }) => (await loops.approve(data.run_id)).result,
    git: (...args) => git(directory, ...args),
    onBranch: ({ data }, file) => git(directory, "show", `${data.branch}:${file}`),
    filesOn: ({ data }) => git(directory, "ls-tree", "-r", "--name-only", data.branch).split("\n"),
    report: ({ data }) => readFileSync(data.report, "utf8"),
    events: ({ data }, type) => loops.show(data.run_id).events.filter((event) => event.type === type),
    read: (name) => readFileSync(join(out, name), "utf8"),
    has: (name) => existsSync(join(out, name)),
    until: (name) => vi.waitUntil(() => existsSync(join(out, name)), { timeout: 30_000, interval: 20 }),
  };
}

/** A project without git, whose runs start a tenth as many processes. It is for what does not depend on commits. */
export const plainProject = (settings, files = {}, options = {}) =>
  project({ ...settings, git: false }, files, { ...options, isRepository: false });

/** An agent that is a stand-in for a coding CLI: a script that keeps its arguments and input, and runs `body`. */
export function fakeCli(driver, body, more = {}) {
  const folder = tempFolder();
  const keep = `printf '%s\\n' "$@" > ${folder}/args; echo "$OPENCODE_PERMISSION" > ${folder}/env; cat > ${folder}/input`;
  const executable = join(folder, "cli");
  writeFileSync(executable, `#!/bin/sh\nN=$TOOLRAIL_LOOP_ITERATION; HERE=${folder}\n${keep}\n${body}`, { mode: 0o755 });
  return { spec: { driver, executable, ...more }, given: (name) => readFileSync(join(folder, name), "utf8").trim() };
}

/** Shell that prints events as JSON lines. */
export const emit = (...events) => `printf '%s\\n' ${events.map((event) => `'${JSON.stringify(event)}'`).join(" ")}`;

export const claudeResult = (more = {}) => ({
  type: "result",
  subtype: "success",
  is_error: false,
  result: "Done.",
  total_cost_usd: 0.5,
  usage: { input_tokens: 1, output_tokens: 1 },
  modelUsage: {
    "claude-a": { inputTokens: 100, outputTokens: 20, cacheReadInputTokens: 800, cacheCreationInputTokens: 80 },
  },
  permission_denials: [],
  ...more,
});

export const verdict = (word, reason = "Because.") => emit({ verdict: word, reason });

/** A command that sleeps for long, and that no other test's processes share. */
export const uniqueSleep = () => `sleep 300.${process.pid}${++sleeps}0`;
let sleeps = 100;
