import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { project, verdict } from "../test/project.ts";
import { advance, decide, nextStep, spends, stateOf } from "./decide.ts";
import { newRun, openBench, performStep, readLoopFile } from "./index.ts";

describe("runs", () => {
  test("runs of one loop never overlap, and can be watched and stopped from outside", async () => {
    const it = project({ agent: "touch $OUT/going; sleep 100" });
    const { run_id, result } = await it.start();
    const followed = (async () => {
      const types = [];
      for await (const { type } of it.loops.follow(run_id)) types.push(type);
      return types;
    })();
    await it.until("going");
    await expect(it.start()).rejects.toThrow("never overlap");
    await expect(it.loops.resume(run_id)).rejects.toThrow("is running");
    expect(() => it.loops.remove(run_id)).toThrow("is running");
    expect(it.loops.list()).toMatchObject([{ run_id, status: "running" }]);
    expect(await it.loops.stop(run_id)).toEqual(await result);
    expect((await followed).slice(-2)).toEqual(["halted", "reported"]);

    it.loops.remove(run_id);
    expect(it.loops.list()).toEqual([]);
    expect(existsSync(join(it.folder, run_id))).toBe(false);
    expect(it.git("branch")).toContain(run_id);
  });

  test("a schedule starts runs, and skips its turn while one is parked", async () => {
    const it = project({ agent: "true", schedule: "* * * * * *", gates: "start" });
    const [stop, results] = [new AbortController(), []];
    const onResult = (result) => results.push(result.error.code) === 2 && stop.abort();
    await it.loops.schedule(join(it.directory, "loop.json"), {
      directory: it.directory,
      signal: stop.signal,
      onResult,
    });
    expect(results).toEqual(["AWAITING_APPROVAL", "LOOP_BUSY"]);
    expect(it.loops.list()).toHaveLength(1);
  });

  test("another engine can drive a run, with a new step context and only JSON at each step", async () => {
    const it = project({ agent: "touch done", judge: verdict("pass") });
    const host = { folder: it.folder };
    const wire = (value) => JSON.parse(JSON.stringify(value));
    const run = await newRun(await readLoopFile(join(it.directory, "loop.json")), host, { directory: it.directory });
    const [history, steps] = [[{ type: "started", run, at: 0, ms: 0 }], []];
    for (let step = decide(history); step.step !== "end"; step = decide(wire(history))) {
      steps.push(step.step);
      if (spends(step)) history.push({ type: "began", step, at: 0, ms: 0 });
      const context = await openBench(wire(run), host);
      history.push(await performStep(context, wire(stateOf(history)), wire(step)).finally(context.close));
    }
    expect(steps).toEqual(["prepare", "check", "work", "save", "check", "check", "judge", "halt", "report"]);
    expect(stateOf(history).halt.outcome).toBe("succeeded");
  });
});

describe("decide", () => {
  test("imports nothing but its own files", () => {
    const files = new Set([join(import.meta.dirname, "decide.ts")]);
    for (const file of files) {
      const source = readFileSync(file, "utf8");
      expect(source).not.toMatch(/Date\b|Math\.random|process\./);
      for (const [, specifier] of source.matchAll(/from "(.+)";/g)) {
        expect(specifier).toMatch(/^\.\//);
        files.add(join(file, "..", specifier));
      }
    }
    expect(files.size).toBeGreaterThan(5);
  });

  test("halts within its caps whatever happens, and succeeds only on fresh passing checks", async () => {
    const settings = { agent: ["a", "b"], judge: "c", limits: { iterations: 8, wait_minutes: 0.1 } };
    const it = project(settings);
    const run = await newRun(await readLoopFile(join(it.directory, "loop.json")), it, { directory: it.directory });
    const outcomes = new Set();
    const property = fc.property(fc.infiniteStream(fc.noBias(fc.nat(999))), (dice) => {
      const pick = (...options) => options[dice.next().value % options.length];
      const attempt = () => ({ ended: pick("finished", "finished", "failed", "timed_out", "rate_limited"), usage: {} });
      const snapshot = () => ({ tree: pick("a", "b", "c", "d") });
      const reverted = () => pick([], [], [], [], ["test"]);
      const result = ({ id }) => ({
        id,
        label: id,
        summary: "",
        status: pick("passed", "failed", "failed", "pending"),
        signature: pick("x", "y"),
      });
      const answers = {
        prepare: () => ({ type: "prepared", snapshot: snapshot(), warnings: [] }),
        check: ({ checks, clean }) => ({
          type: "checked",
          results: checks.map(result),
          reverted: [],
          where: clean ? "clean" : "worktree",
        }),
        work: () => pick({ type: "worked", attempt: attempt(), notes: "" }, { type: "interrupted", usage: {} }),
        save: () => ({ type: "saved", snapshot: snapshot(), reverted: reverted(), removed: [] }),
        judge: () => ({ type: "judged", attempt: attempt(), verdict: pick("pass", "fail", "could_not_judge") }),
        wait: ({ until }) => ({ type: "waited", ms: until }),
      };
      let state = stateOf([{ type: "started", run, at: 0, ms: 0 }]);
      let [step, isProven, offences] = [nextStep(state), false, 0];
      for (let steps = 0; step.step !== "halt"; steps++) {
        expect(steps).toBeLessThan(2000);
        const event = { at: 0, ms: 0, ...answers[step.step](step) };
        if (step.step === "work") isProven = false;
        if (step.step === "check") isProven = step.clean && event.results.every(({ status }) => status === "passed");
        if (state.unsaved === "work") offences += event.reverted.length;
        state = advance(spends(step) ? advance(state, { type: "began", step, at: 0, ms: 0 }) : state, event);
        step = nextStep(state);
      }
      outcomes.add(step.outcome);
      expect(state.iterations).toBeLessThanOrEqual(8);
      expect(step.outcome === "drift").toBe(offences >= 2);
      if (step.outcome === "succeeded") expect([isProven, state.verdict.verdict]).toEqual([true, "pass"]);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
    expect([...outcomes]).toEqual(expect.arrayContaining(["succeeded", "drift", "out_of_budget"]));
  });
});
