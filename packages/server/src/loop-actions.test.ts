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
