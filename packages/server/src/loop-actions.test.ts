import { join } from "node:path";
import { readLoopFile } from "@toolrail/loop-runtime";
import { commitAll, tempFolder } from "@toolrail/testing";
import { expect, test, vi } from "vitest";
import { OPERATOR, serverWith } from "./test-utils.ts";

test("an operator reviews, steers, approves and resumes a run", async () => {
  const { home, send } = await serverWith();
  const ask = async (action, json) => (await send(`/console/${action}`, { token: OPERATOR, json })).json();
  const agent = { command: "echo Thinking; [ $TOOLRAIL_LOOP_ROLE = plan ] || echo $(grep -c 'Be brief') > done" };
  const loop = { goal: "Finish", checks: "grep 2 done", agent, gates: "plan", limits: { iterations: 2 } };
  const directory = commitAll(tempFolder({ "loop.json": loop }));
  const { run_id, result } = await (await home.loops()).start(await readLoopFile(join(directory, "loop.json")), {
    directory,
  });
  await result;
  const until = (status) =>
    vi.waitFor(async () => {
      const { data } = await ask("run", { run_id });
      expect(data.summary.status).toBe(status);
      return data;
    }, 50_000);

  expect(await until("awaiting_approval")).toMatchObject({ plan: "Thinking", checks: [{ status: "failed" }] });
  expect((await ask("approveRun", { run_id })).error.code).toBe("INVALID_ARGUMENT");
  expect((await ask("approveRun", { run_id, gate: "success" })).error.code).toBe("NOT_AWAITING_APPROVAL");
  await ask("approveRun", { run_id, gate: "plan", message: "Be brief" });
  await until("out_of_budget");
  const { offset } = (await ask("runOutput", { run_id })).data;
  await ask("messageRun", { run_id, message: "Be brief, please" });
  await vi.waitUntil(async () => (await ask("resumeRun", { run_id, caps: { iterations: 3 } })).ok, 50_000);

  expect(await until("succeeded")).toMatchObject({
    messages: ["Be brief", "Be brief, please"],
    review: { merge: "clean" },
    report: expect.stringContaining("Ready to merge"),
  });
  expect((await ask("runOutput", { run_id, offset })).data.text).toBe("Thinking\n");
  expect((await ask("runDiff", { run_id })).data.diff).toContain("+++ b/done\n@@ -0,0 +1 @@\n+2");
});

test("a run at a gate is listed before newer runs that have ended", async () => {
  const { home, send } = await serverWith();
  const loop = { goal: "Finish", checks: "false", agent: { command: "true" }, gates: "start" };
  const directory = commitAll(tempFolder({ "parked.json": loop, "newer.json": loop }));
  const loops = await home.loops();
  const start = async (file) =>
    (await (await loops.start(await readLoopFile(join(directory, file)), { directory })).result).data;
  const [parked, newer] = [await start("parked.json"), await start("newer.json")];
  await loops.stop(newer.run_id);
  expect([loops.list(1), loops.list(1, { open: true })]).toMatchObject([[{ name: "newer" }], [{ name: "parked" }]]);
  const { data } = await (await send("/console/runs", { token: OPERATOR, json: {} })).json();
  expect(data.map(({ run_id }) => run_id)).toEqual([parked.run_id, newer.run_id]);
});
