import { chmodSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { tempFolder } from "@toolrail/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { emit, fakeCli, plainProject, project } from "../test/project.ts";
import { openLoops } from "./index.ts";

const patiently = { timeout: 30_000, interval: 20 };
const waitFor = (name) => `until [ -f $OUT/${name} ]; do sleep 0.05; done`;
const release = (it, name) => writeFileSync(join(it.out, name), "");

describe("watching", () => {
  test("output and cost can be read while the agent works, with secrets masked", async () => {
    const host = { secrets: () => ["first-secret-line\nsecond-secret-line"] };
    const usage = emit({ type: "toolrail.usage", tokens: 70 });
    const secret = "printf '%s-secret-line\\n' first second";
    const agent = `echo héllo; ${usage}; ${secret}; ${waitFor("go")}; echo bye >&2; touch done`;
    const it = plainProject({ agent }, {}, { host });
    const { run_id, result } = await it.start();
    const first = await vi.waitFor(async () => {
      const read = await it.loops.output(run_id, 0);
      expect([read.text, it.loops.show(run_id).summary.cost.tokens]).toEqual(["héllo\n[masked]\n[masked]\n", 70]);
      return read;
    }, patiently);
    release(it, "go");
    expect((await result).data.cost.tokens).toBe(70);
    expect((await it.loops.output(run_id, first.offset)).text).toBe("bye\n");
    await expect(it.loops.output(run_id, -1)).rejects.toThrow("whole number");
    await expect(it.loops.output("../other")).rejects.toThrow("There is no run");
  });

  test("a driver's output is its activity, and not its events", async () => {
    const said = { type: "assistant", message: { content: [{ type: "tool_use", name: "Edit" }] } };
    const it = plainProject({ agent: fakeCli("claude", `${emit(said, said)}; touch done`).spec });
    const { data } = await it.run();
    expect((await it.loops.output(data.run_id)).text).toMatch(/^[^{\n]*Edit[^{\n]*\n$/);
  });

  test("an agent that prints nothing for too long is ended, and the halt says so", async () => {
    const { error } = await plainProject({
      agent: "sleep 100",
      limits: { idle_minutes: 0.002, same_failure: 1, no_change: 1 },
    }).run();
    expect(error).toMatchObject({
      message: expect.stringContaining("printed nothing for 0.1 s"),
      next_step: expect.stringContaining("Raise limits.idle_minutes"),
    });
  });
});

describe("steering", () => {
  test("a message to a live run gets an iteration, even if the checks pass before it", async () => {
    const it = plainProject({ agent: `cat > $OUT/prompt$N; ${waitFor("go")}; touch done` });
    const { run_id, result } = await it.start();
    await it.until("prompt1");
    const other = openLoops({ folder: it.folder });
    onTestFinished(other.close);
    await other.message(run_id, "Use tabs");
    release(it, "go");
    expect((await result).data).toMatchObject({ outcome: "succeeded", iterations: 2 });
    expect([1, 2].map((n) => it.read(`prompt${n}`).includes("Use tabs"))).toEqual([false, true]);
    await expect(other.message(run_id, "More")).rejects.toThrow("has succeeded");
  });

  test("a plan is corrected by a resume, and approved only at the gate that the approval names", async () => {
    const agent = "cat > $OUT/prompt$N; echo Plan $N; [ $TOOLRAIL_LOOP_ROLE = plan ] || touch done";
    const it = plainProject({ agent, gates: ["plan", "success"] });
    const { run_id } = (await it.run()).data;
    const continued = async (how, options) => (await (await it.loops[how](run_id, options)).result).data;
    await expect(continued("resume", { message: " " })).rejects.toThrow("1 to 4,000 characters");
    expect(await continued("resume", { message: "No new package" })).toMatchObject({ gate: "plan", iterations: 2 });
    expect(it.read("prompt2")).toMatch(/to correct\n\nPlan 1.*No new package/s);

    expect(await continued("approve", { gate: "plan", message: "Be brief" })).toMatchObject({ gate: "success" });
    expect(it.read("prompt3")).toMatch(/Plan 2.*No new package\n\nBe brief/s);
    await expect(continued("approve", { gate: "plan" })).rejects.toThrow("waits at the success gate, not at plan");
    expect(await continued("resume", { message: "Add a test" })).toMatchObject({ gate: "success", iterations: 4 });
    expect(await continued("approve", { message: "Good" })).toMatchObject({ outcome: "succeeded", iterations: 4 });
  });
});

describe("a run that is continued without its starter's variables", () => {
  async function park(settings, variables) {
    onTestFinished(() => void vi.unstubAllEnvs());
    for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
    const it = plainProject({ ...settings, gates: "start", limits: { no_change: 1, same_failure: 1 } });
    const parked = await it.run();
    vi.unstubAllEnvs();
    return { it, parked };
  }

  test("keeps its PATH", async () => {
    const folder = tempFolder({ "own-agent": "#!/bin/sh\ntouch done" });
    chmodSync(join(folder, "own-agent"), 0o755);
    const { it, parked } = await park({ agent: "own-agent" }, { PATH: folder + delimiter + process.env.PATH });
    expect((await it.approve(parked)).ok).toBe(true);
  });

  test("stays at its gate if the loop file uses one", async () => {
    const { it, parked } = await park({ agent: "touch $TARGET" }, { TARGET: "done" });
    await expect(it.approve(parked)).rejects.toThrow("this process lacks: TARGET");
    vi.stubEnv("TARGET", "done");
    expect((await it.approve(parked)).ok).toBe(true);
  });

  test("names them if it gets nowhere", async () => {
    const { it, parked } = await park({ agent: "! printenv MODEL_KEY || touch done" }, { MODEL_KEY: "k" });
    const halted = await it.approve(parked);
    expect(halted.data).toMatchObject({ outcome: "blocked", reason: expect.stringContaining("lacks: MODEL_KEY") });
    vi.stubEnv("MODEL_KEY", "k");
    expect((await it.resume(halted)).ok).toBe(true);
  });
});

test("a schedule is listed, waits until its last branch is merged, and is ended by name", async () => {
  const it = project({ agent: "touch done", schedule: "* * * * * *" });
  const results = [];
  const onResult = (result) => results.push(result);
  const running = it.loops.schedule(join(it.directory, "loop.json"), { directory: it.directory, onResult });
  await vi.waitUntil(() => results.length >= 2, patiently);
  const { branch } = results[0].data;
  expect(results[1].error.message).toContain(`waits on ${branch}`);
  expect(await it.loops.schedules()).toMatchObject([{ name: "loop", status: "active", schedule: "* * * * * *" }]);

  it.git("merge", "--squash", branch);
  it.git("commit", "--quiet", "--message", "Squashed");
  await vi.waitUntil(() => results.filter(({ ok }) => ok).length >= 3, patiently);
  await expect(it.loops.unschedule("other")).rejects.toThrow("There is no schedule");
  await it.loops.unschedule("loop");
  await running;
  expect(await it.loops.schedules()).toEqual([]);
});
