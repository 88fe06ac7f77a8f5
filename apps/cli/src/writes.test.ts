import { join } from "node:path";
import { openHome } from "@toolrail/home";
import { cliIn, serveNotes, tempFolder } from "@toolrail/testing";
import { expect, test } from "vitest";

const fileWith = (content) => join(tempFolder({ "batch.yaml": content }), "batch.yaml");
const adding = (...texts) => texts.map((text) => ({ tool: "notes_add", args: { text } }));

test("a batch is the same from a YAML file and from standard input, and history shows it", async () => {
  const { home, texts } = await serveNotes();
  const toolrail = cliIn(home);
  const lines = [
    "\uFEFFidempotency_key: k",
    "ops:",
    "  - { tool: notes_add, args: { text: a }, handle: first }",
    '  - { tool: notes_add, args: { text: { $from: "@first.id" } } }',
  ];
  const { result } = await toolrail("batch", fileWith(lines.join("\r\n")));

  const piped = toolrail("batch", "-", "--key", "k");
  const [first, second] = adding("a", { $from: "@first.id" });
  piped.child.stdin.end(JSON.stringify([{ ...first, handle: "first" }, second]));
  expect((await piped).result).toEqual({ ...result, replayed: true });
  expect(texts()).toEqual(["one", "two", "a", "3"]);
  expect((await toolrail("history")).result.data).toMatchObject([
    { write_id: result.write_id, caller: "local", key: "k", undoable: true, ops: [{ handle: "first" }, {}] },
  ]);
});

test("a batch whose process is killed is found in history, and rolled back", async () => {
  const { home, texts } = await serveNotes(() => run.child.kill("SIGKILL"));
  const toolrail = cliIn(home);
  const batch = ["batch", fileWith({ ops: adding("a", "b", "hang", "never") }), "--key", "k"];
  const run = toolrail(...batch);
  expect((await run).status).toBe(null);

  const [found] = (await toolrail("history", "--unsettled")).result.data;
  expect(found).toMatchObject({ state: "unknown", undoable: true });
  expect(found.ops.map(({ state }) => state)).toEqual(["succeeded", "succeeded", "unknown", "not_run"]);
  expect((await toolrail(...batch)).result.error).toMatchObject({ code: "OUTCOME_UNKNOWN", ops: found.ops });

  const inFlight = found.ops[2].write_id;
  expect((await toolrail("undo", found.write_id)).result.error.next_step).toContain(`toolrail resolve ${inFlight}`);
  expect(texts()).toEqual(["one", "two", "hang"]);
  await toolrail("call", "notes_remove", { id: "5" }, "--yes");
  await toolrail("resolve", inFlight, "undone");
  expect([(await toolrail("history", "--unsettled")).result.data, texts()]).toEqual([[], ["one", "two"]]);
});

test("a person settles an unknown write, which a loop's agent may not", async () => {
  const { home, texts } = await serveNotes((response) => response.destroy());
  const toolrail = cliIn(home);
  const call = ["call", "notes_add", { text: "hang" }, "--key", "k"];
  const { write_id } = (await toolrail(...call)).result.error;
  const byAgent = await cliIn(home, { TOOLRAIL_LOOP_RUN: "run" })("resolve", write_id, "rejected");
  expect(byAgent.result.error.code).toBe("PERSON_ONLY");
  expect((await toolrail("resolve", write_id, "Succeeded")).result.data.state).toBe("succeeded");
  expect([(await toolrail(...call)).result.replayed, texts()]).toEqual([true, ["one", "two", "hang"]]);
});

test("the reason for a refusal reaches the caller", async () => {
  const toolrail = cliIn((await serveNotes()).home);
  const call = ["call", "notes_remove", { id: "1" }];
  const { approval_id } = (await toolrail(...call)).result.error;
  expect((await toolrail("approve", approval_id, "--reason", "Keep it")).result.error.code).toBe("USAGE");
  await toolrail("approve", approval_id, "--deny", "--reason", "Keep it");
  expect((await toolrail(...call)).result.error.message).toContain("Their reason: Keep it");
});

test("a loop's agent cannot confirm its own call", async () => {
  const { home, requests } = await serveNotes();
  const agent = cliIn(home, { TOOLRAIL_LOOP_RUN: "run" });
  const call = ["call", "notes_remove", { id: "1" }];
  const { approval_id } = (await agent(...call)).result.error;
  expect((await cliIn(home)("approve")).result.data).toEqual([
    { id: approval_id, caller: "local", question: expect.anything(), asked_at: expect.any(String) },
  ]);
  const runs = await Promise.all([
    agent(...call, "--yes"),
    agent("approve", approval_id),
    agent("mcp", "--unconfirmed", "*"),
  ]);
  expect([runs.map(({ result }) => result.error.code), requests]).toEqual([Array(3).fill("PERSON_ONLY"), []]);
});

test("the repeat guard holds across processes", async () => {
  const { home, requests } = await serveNotes();
  const call = () => cliIn(home)("call", "notes_get", { id: "9" });
  await Promise.all([call(), call(), call()]);
  expect((await call()).result.error).toMatchObject({ code: "REPEATED_FAILURE", cause: { status: 404 } });
  expect(requests).toHaveLength(3);
});

test("undo names the caller whose write it is, which the gateway does not", async () => {
  const { home, texts } = await serveNotes();
  const { gateway, close } = openHome({ folder: home, env: {} });
  const { write_id } = await gateway.call(adding("a")[0], { caller: "Ann's bot" });
  expect(JSON.stringify(await gateway.undo(write_id).finally(close))).not.toContain("Ann");
  expect((await cliIn(home)("undo", write_id)).result.error).toMatchObject({
    code: "UNKNOWN_WRITE",
    next_step: `Undo it as that caller: toolrail undo ${write_id} --caller 'Ann'\\''s bot'`,
  });
  expect(texts()).toContain("a");
});

test("a person's command is sent each time, with no key", async () => {
  const { home, texts } = await serveNotes();
  const toolrail = cliIn(home);
  await toolrail("call", "notes_add", { text: "a" });
  await toolrail("call", "notes_add", { text: "a" });
  await toolrail("batch", fileWith({ ops: adding("a") }));
  expect(texts()).toEqual(["one", "two", "a", "a", "a"]);
});
