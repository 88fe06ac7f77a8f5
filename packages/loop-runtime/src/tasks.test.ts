import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { emit, project } from "../test/project.ts";
import { describeEvent } from "./index.ts";

/** A loop whose task number `$T` is to make the file `fT`, unless `checks` says otherwise. */
function withTasks(size, { agent, ...settings }, { checks = {}, files = {} } = {}) {
  const tasks = Array.from({ length: size }, (_, at) => ({
    task: `Make f${at + 1}`,
    checks: checks[at + 1] ?? `test -f f${at + 1}`,
  }));
  const agents = [agent].flat().map((script) => `T=$TOOLRAIL_LOOP_TASK; ${script}`);
  return project({ checks: [], tasks: "t.json", agent: agents, ...settings }, { "t.json": tasks, ...files });
}
const made = (it, result) => it.filesOn(result).filter((file) => !file.endsWith(".json"));
const branches = (it) => it.git("for-each-ref", "--format=%(refname:short)", "refs/heads/toolrail").split("\n");
const waitFor = (file) => `until [ -f ${file} ]; do sleep 0.05; done`;

describe("parallel", () => {
  test("tasks run at once in their own worktrees, and each becomes one commit", async () => {
    // The first two finish only if they run together, and the quick one's exit must not end the other.
    const meet = `touch $OUT/$T; ${waitFor("$OUT/1")}; ${waitFor("$OUT/2")}; [ $T != 1 ] || sleep 0.3`;
    const agent = `${meet}; ls > $OUT/saw$T; touch f$T; ${emit({ type: "toolrail.usage", tokens: 10 })}`;
    const it = withTasks(3, { agent, parallel: 2 });
    const result = await it.run();
    expect(result.data).toMatchObject({ outcome: "succeeded", iterations: 3, cost: { tokens: 30 } });
    expect([it.read("saw1"), it.read("saw3")]).toEqual(["loop.json\nt.json\n", "f1\nf2\nloop.json\nt.json\n"]);
    expect(it.git("log", "--reverse", "--format=%s", `main..${result.data.branch}`)).toBe(
      "Task 1: Make f1\nTask 2: Make f2\nTask 3: Make f3",
    );
    expect(branches(it)).toEqual([result.data.branch]);
    expect(readdirSync(join(it.folder, result.data.run_id, "tasks"))).toEqual([]);
  });

  test("a task that conflicts is told so, and done again on the other's work", async () => {
    const it = withTasks(2, { agent: "cat > $OUT/prompt$T; echo $T >> list; touch f$T", parallel: 2 });
    const result = await it.run();
    expect(result.data).toMatchObject({ outcome: "succeeded", iterations: 3 });
    expect(it.onBranch(result, "list")).toBe("1\n2");
    expect(it.read("prompt2")).toContain("conflicts with another task's work in `list`");
  });

  test("work that breaks another task's check stays off the branch until it is fixed", async () => {
    const agent = "cat > $OUT/prompt$T; touch f$T; if [ -f f1 ]; then rm -f clash; else touch clash; fi";
    const it = withTasks(2, { agent, parallel: 2 }, { checks: { 1: "test -f f1 -a ! -f clash" } });
    const result = await it.run();
    expect(result.data).toMatchObject({ outcome: "succeeded", iterations: 3 });
    expect(it.read("prompt2")).toMatch(/breaks the checks of other tasks.*! -f clash/s);
    expect(it.git("log", "--format=%s", result.data.branch, "--", "clash")).toBe("");
  });

  test("a task's new packages are installed for its merge and for the final checks", async () => {
    const settings = { agent: "touch wanted$T", setup: "for f in wanted*; do touch installed-$f; done", parallel: 2 };
    const checks = { 1: "test -f installed-wanted1", 2: "test -f installed-wanted2" };
    const it = withTasks(2, settings, { checks, files: { ".gitignore": "installed-*" } });
    expect((await it.run()).data).toMatchObject({ outcome: "succeeded", iterations: 2 });
  });

  test("a task that weakens a test twice is set aside, and one with no check needs its agent's word", async () => {
    const agent = "touch f$T; [ $T != 1 ] || echo > a.test.js; [ $T != 3 ] || echo TASK NOT DONE";
    const it = withTasks(
      3,
      { agent, checks: "true", parallel: 3 },
      { checks: { 2: [], 3: [] }, files: { "a.test.js": "x" } },
    );
    const result = await it.run();
    expect(result.data.reason).toMatch(/^1 of 3 tasks done.*task 1 \(The agent weakened.*task 3 .*could not do/);
    expect(made(it, result)).toEqual(["a.test.js", "f2"]);
  });

  test("a round keeps to the limit on iterations, and a stronger agent takes over only the stuck task", async () => {
    const agent = ["[ $T = 1 ] || touch f$T", "touch f$T strong$T"];
    const it = withTasks(3, { agent, parallel: 3, limits: { iterations: 2, no_change: 1 } });
    const halted = await it.run();
    expect(halted.data).toMatchObject({ outcome: "out_of_budget", iterations: 2 });
    const result = await it.resume(halted, { iterations: 5 });
    expect([result.data.outcome, made(it, result)]).toEqual(["succeeded", ["f1", "f2", "f3", "strong1"]]);
  });

  test("a stop keeps every task's work, and a rate limit costs no iteration", async () => {
    const again = "[ -f $OUT/limited$T ] || { touch $OUT/limited$T; exit 75; }; mv half$T f$T";
    const agent = `if [ -f half$T ]; then ${again}; else touch half$T $OUT/$T; sleep 100; fi`;
    const it = withTasks(2, { agent, parallel: 2 });
    const { run_id } = await it.start();
    await Promise.all([it.until("1"), it.until("2")]);
    const stopped = await it.loops.stop(run_id);
    expect(made(it, stopped)).toEqual([]);
    expect((await it.resume(stopped)).data).toMatchObject({ outcome: "succeeded", iterations: 4 });
  });

  test("a message gives a stuck task a new start, and the timeline tells the branch's checks from a merge's", async () => {
    const agent = `if grep -q 'Try touch'; then touch f$T; elif [ $N = 2 ]; then touch $OUT/second; ${waitFor("$OUT/sent")}; fi`;
    const it = withTasks(1, { agent, parallel: 2 });
    const lines = [];
    const { run_id, result } = await it.start({ onEvent: (event, run) => lines.push(...describeEvent(event, run)) });
    await it.until("second");
    await it.loops.message(run_id, "Try touch");
    writeFileSync(join(it.out, "sent"), "");
    expect((await result).data).toMatchObject({ outcome: "succeeded", iterations: 3 });
    expect(lines.join("\n")).toContain("Task 1 is not merged\nChecked the run's branch\n  failed");
  });

  test("an agent that cannot work blocks the run", async () => {
    const { data } = await withTasks(3, { agent: "echo No key >&2; exit 77", parallel: 2 }).run();
    expect(data).toMatchObject({ outcome: "blocked", iterations: 2, reason: expect.stringContaining("No key") });
  });

  test("it needs tasks and git", async () => {
    await expect(project({ agent: "true", parallel: 2 }).run()).rejects.toThrow("needs a task file");
    await expect(withTasks(1, { agent: "true", parallel: 2, git: false }).run()).rejects.toThrow("needs git");
  });
});

test.each([undefined, 2])(
  "with parallel %s, a stuck task is set aside, reported and tried again on resume",
  async (parallel) => {
    const agent = "if [ $T != 1 -o -f $OUT/fixed ]; then touch f$T; else touch junk; fi";
    const it = withTasks(3, { agent, parallel, notify: "touch $OUT/fixed", limits: { no_change: 1 } });
    const halted = await it.run();
    expect(halted.data).toMatchObject({ outcome: "spinning", reason: expect.stringMatching(/^2 of 3 tasks done/) });
    expect(made(it, halted)).toEqual(["f2", "f3"]);
    const [, place] = /`Make f1` \(set aside\).*unfinished work is in `(\S+)`/s.exec(it.report(halted));
    expect(it.git("ls-tree", "--name-only", place)).toContain("junk");
    expect((await it.resume(halted)).data).toMatchObject({ outcome: "succeeded", iterations: 5 });
  },
);

describe("on_success", () => {
  test("it runs once the result is approved, and again on resume only if it failed", async () => {
    const on_success =
      'echo "$TOOLRAIL_LOOP_BRANCH $TOOLRAIL_LOOP_BASE" >> $OUT/ran; test $(wc -l < $OUT/ran) = 2 || { echo refused; false; }';
    const it = project({ agent: "touch done", gates: "success", on_success });
    const parked = await it.run();
    expect(it.has("ran")).toBe(false);
    const result = await it.approve(parked);
    expect(result).toMatchObject({ ok: true, warnings: [expect.stringContaining("on_success exited with 1 refused")] });
    expect(it.report(result)).toContain("refused");
    expect((await it.resume(result)).warnings).toBeUndefined();
    await it.resume(result);
    expect(it.read("ran")).toBe(`${result.data.branch} main\n`.repeat(2));
  });

  test("it does not run when there is nothing to merge", async () => {
    const it = project({ agent: "true", checks: "true", on_success: "touch $OUT/ran" });
    expect([(await it.run()).ok, existsSync(join(it.out, "ran"))]).toEqual([true, false]);
  });
});
