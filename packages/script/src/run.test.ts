import { MASK } from "@toolrail/schema-core";
import { filesHolding, serve, serveNotes, tempFolder } from "@toolrail/testing";
import { askA2a, openHome } from "@toolrail/testing/home";
import { expect, onTestFinished, test } from "vitest";

async function setUp(onHang?) {
  const notes = await serveNotes(onHang);
  const open = () => {
    const home = openHome({ folder: notes.home, env: {} });
    onTestFinished(home.close);
    return home.gateway;
  };
  return { ...notes, open, gateway: open() };
}
const add = (text) => `await call("notes_add", { text: ${text} });`;
const yes = { confirm: async () => true };

test("a run has one write_id, replays by its key, and is undone as one", async () => {
  const { gateway, texts } = await setUp();
  const code = `await Promise.all(["a", "a", "b"].map((text) => call("notes_add", { text }))); console.log("n", 3); return 3`;
  const result = await gateway.run({ code, idempotency_key: "k" });
  expect(result).toMatchObject({ ok: true, data: 3, logs: ["n 3"], undoable: true });
  expect(await gateway.run({ code, idempotency_key: "k" })).toMatchObject({ data: 3, replayed: true });
  expect(await gateway.run({ code: "return 1", idempotency_key: "k" })).toMatchObject({ ok: false });
  expect(texts()).toEqual(["one", "two", "a", "a", "b"]);
  expect((await gateway.operator.history({})).data).toHaveLength(1);
  expect(await gateway.undo(result.write_id, yes)).toMatchObject({ ok: true });
  expect(texts()).toEqual(["one", "two"]);
});

test("a script that only reads stores nothing, and can catch a failed call", async () => {
  const { gateway } = await setUp();
  const code = `return [(await call("notes_get", { id: "1" })).text, await call("notes_get", { id: "9" }).catch((e) => e.status)]`;
  expect(await gateway.run({ code })).toEqual({ ok: true, data: ["one", 404] });
  expect((await gateway.operator.history({})).data).toEqual([]);
});

test("a corrected script replays the writes of the failed one, with its clock and random values", async () => {
  const { gateway, open, texts } = await setUp();
  const first = add("Date.now() + ':' + Math.random()");
  const { error } = await gateway.run({ code: `${first}\n${add('"refuse"')}` });
  expect(error).toMatchObject({ code: "SCRIPT_FAILED", line: 2, standing: { notes_add: 1 }, cause: { status: 422 } });
  const result = await open().run({ code: `${first}\n${add('"b"')}`, idempotency_key: error.write_id });
  expect(result).toMatchObject({ ok: true, write_id: error.write_id });
  expect(texts()).toHaveLength(4);
});

test("the same script without a key is not repeated", async () => {
  const { gateway, texts } = await setUp();
  await gateway.run({ code: add('"a"') });
  expect((await gateway.run({ code: add('"a"') })).error.code).toBe("DUPLICATE_WRITE");
  expect(texts()).toHaveLength(3);
});

test("atomic rolls back", async () => {
  const { gateway, texts } = await setUp();
  const { error } = await gateway.run({ code: `${add('"a"')} throw new Error("no")`, atomic: true });
  expect(error.message).toContain("Nothing of the run is left");
  expect(texts()).toEqual(["one", "two"]);
});

test("an unknown outcome cannot be caught, and the run goes on once a person has settled it", async () => {
  const { gateway, texts } = await setUp((response) => response.destroy());
  const request = { code: `try { ${add('"hang"')} } catch {} ${add('"b"')}`, idempotency_key: "k" };
  const { error } = await gateway.run(request);
  expect(error.code).toBe("OUTCOME_UNKNOWN");
  expect((await gateway.run({ ...request, code: add('"c"') })).error.code).toBe("OUTCOME_UNKNOWN");
  const { data } = await gateway.operator.find({ write_id: error.write_id });
  expect(await gateway.operator.resolve({ write_id: data.ops[0].write_id, outcome: "succeeded" })).toMatchObject({
    ok: true,
  });
  expect(await gateway.run(request)).toMatchObject({ ok: true });
  expect(texts()).toEqual(["one", "two", "hang", "b"]);
});

test("one approval covers the listed calls and no other", async () => {
  const { gateway, open, texts } = await setUp();
  const code = `for (const id of ["1", "2"]) await call("notes_remove", { id }).catch(() => {});
    const { id } = await call("notes_add", { text: "c" });
    await call("notes_remove", { id });`;
  const { error } = await gateway.run({ code });
  expect(error.code).toBe("CONFIRMATION_REQUIRED");
  expect((await gateway.run({ code })).error.approval_id).toBe(error.approval_id);
  const [pending] = (await gateway.operator.pending({})).data;
  expect(pending.question.calls.map(({ args }) => args.id)).toEqual(["1", "2"]);
  expect(await gateway.operator.answer({ id: pending.id, granted: true })).toMatchObject({ ok: true });
  const second = await open().run({ code });
  expect(second.error).toMatchObject({ code: "CONFIRMATION_REQUIRED", standing: { notes_remove: 2, notes_add: 1 } });
  expect(texts()).toEqual(["c"]);
  expect(await gateway.run({ code }, yes)).toMatchObject({ ok: true, write_id: error.write_id });
  expect(texts()).toEqual([]);
});

test("a dry run reads, and lists the writes", async () => {
  const { gateway, requests } = await setUp();
  const code = `const { id } = await call("notes_add", { text: (await call("notes_get", { id: "1" })).text });
    await call("notes_remove", { id: "1" }); await call("notes_remove", { id });`;
  expect((await gateway.run({ code, dry_run: true })).data.writes).toEqual([
    { tool: "notes_add", args: { text: "one" } },
    { tool: "notes_remove", args: { id: "1" }, needs_approval: true },
    { tool: "notes_remove", args: { id: "<not known until it runs>" } },
  ]);
  expect(requests.map(({ method }) => method)).toEqual(["GET"]);
});

test("the policy applies to each call, and a syntax error has its line", async () => {
  const { gateway } = await setUp();
  const denied = await gateway.run({ code: add('"a"') }, { policy: { read_only: true } });
  expect(denied.error.cause.code).toBe("TOOL_DISABLED");
  expect((await gateway.run({ code: "\nconst a: number = 1" })).error).toMatchObject({
    code: "SCRIPT_FAILED",
    line: 2,
  });
});

test("runaway scripts stall no other caller, and can be cancelled", async () => {
  const { gateway } = await setUp();
  const stopping = new AbortController();
  const runaways = Array.from({ length: 12 }, () =>
    gateway.run({ code: "for (;;);" }, { caller: "a", signal: stopping.signal }),
  );
  expect(await gateway.run({ code: "return 1" })).toEqual({ ok: true, data: 1 });
  stopping.abort();
  for (const { error } of await Promise.all(runaways)) expect(error.code).toBe("CANCELLED");
});

test("a corrected script with no key goes on from the run that it corrects, but one with a new key does not", async () => {
  const { gateway, texts } = await setUp();
  const { error } = await gateway.run({ code: `${add('"a"')} oops();` });
  expect(await gateway.run({ code: add('"a"'), idempotency_key: "new" })).toMatchObject({ replayed: false });
  await gateway.run({ code: `${add('"a"')} oops(2);` });
  expect(await gateway.run({ code: add('"a"') + add('"b"') })).toMatchObject({ ok: true, write_id: error.write_id });
  expect(texts()).toEqual(["one", "two", "a", "a", "b"]);
});

test("the approval and the history have the code, and no file has a secret that is written in it", async () => {
  const { gateway, home } = await setUp();
  const code = `const dbPassword = "correct-horse"; await call("notes_remove", { id: "1" }); ${add("dbPassword")}`;
  const shown = code.replace("correct-horse", MASK);
  await gateway.run({ code });
  const [{ question }] = (await gateway.operator.pending({})).data;
  expect(question.script).toEqual({ code: shown, other_writes: [{ tool: "notes_add", args: { text: MASK } }] });
  const { write_id } = await gateway.run({ code }, yes);
  expect((await gateway.operator.find({ write_id })).data).toMatchObject({ state: "succeeded", args: { code: shown } });
  expect(filesHolding(home, ["correct-horse"])).toEqual([]);
});

async function setUpList(handler) {
  const { url, requests } = await serve(handler);
  const number = { type: "integer" };
  const paging = { type: "offset", param: "offset" };
  const tools = {
    list: { description: "List", method: "GET", path: "/open", params: { offset: number }, paging },
    finish: { description: "Finish", method: "POST", path: "/done/{id}", params: { id: number } },
  };
  const folder = tempFolder({ "catalog/jobs.json": { namespace: "jobs", base_url: url, tools } });
  const { gateway, close } = openHome({ folder, env: {} });
  onTestFinished(close);
  return { gateway, requests };
}

test("items skips nothing while its loop shortens the list, and reads no page that is not needed", async () => {
  const open = new Set([1, 2, 3, 4, 5]);
  const { gateway, requests } = await setUpList(({ method, url }) => {
    const number = Number(/\d*$/.exec(url)[0]);
    return { json: method === "POST" ? open.delete(number) : [...open].slice(number, number + 2) };
  });
  const first = 'for await (const id of items("jobs_list")) return [id, await call("jobs_list")]';
  expect((await gateway.run({ code: first })).data).toEqual([1, [1, 2]]);
  expect(requests).toHaveLength(2);
  const code = 'for await (const id of items("jobs_list")) await call("jobs_finish", { id })';
  expect(await gateway.run({ code })).toMatchObject({ ok: true });
  expect([...open]).toEqual([]);
});

test("an integer beyond 2^53 and text outside ASCII cross the sandbox whole", async () => {
  const { gateway, requests } = await setUpList((_, response) => {
    response.setHeader("content-type", "application/json").end('[{"id":9007199254740993,"name":"é🙂\\u0000"}]');
  });
  const code = 'const [job] = await call("jobs_list"); await call("jobs_finish", { id: job.id }); return job';
  expect((await gateway.run({ code })).data).toEqual({ id: "9007199254740993", name: "é🙂\0" });
  expect(requests.at(-1).url).toBe("/done/9007199254740993");
});

test.each([
  ['call("notes_add", { text: "refuse" }); return 1', "Await"],
  [`async function main() { await call("notes_get", { id: "1" }); ${add('"a"')} } main();`, "Await"],
  [`(async () => { for await (const { text } of items("notes_get", { id: "1" })) ${add("text")} })()`, "Await"],
  ['await call("notes_add", { text: "a" }, { dry_run: true })', "no options"],
])("a mistake that could go unnoticed fails the run: %s", async (code, advice) => {
  const { gateway, texts } = await setUp();
  expect((await gateway.run({ code })).error?.message).toContain(advice);
  expect(texts()).toEqual(["one", "two"]);
});

test("every way to the clock gives the run's start", async () => {
  const { gateway } = await setUp();
  const code = 'await call("notes_get", { id: "1" }); return new (new Date().constructor)() - Date.now()';
  expect((await gateway.run({ code })).data).toBe(0);
});

test.each([
  ["adds a write", 'await call("jobs_finish", { id: 7 }); for (const id of [0, 1, 2])', [7, 99, 199, 299]],
  ["leaves a write out", "for (const id of [1, 2])", [99, 199, 299]],
])("a corrected script that %s still sees the values from before its writes", async (_, loop, expected) => {
  const [prices, sent] = [[100, 200, 300], []];
  const { gateway } = await setUpList(({ method, url }) => {
    const number = Number(/\d*$/.exec(url)[0]);
    if (method === "GET") return { json: { price: prices[number] } };
    sent.push(number);
    if (number > 7) prices[Math.floor(number / 100)] = number;
    return { json: {} };
  });
  const lower = 'await call("jobs_finish", { id: (await call("jobs_list", { offset: id })).price - 1 });';
  await gateway.run({ code: `for (const id of [0, 1]) ${lower} oops();`, idempotency_key: "k" });
  expect(await gateway.run({ code: `${loop} ${lower}`, idempotency_key: "k" })).toMatchObject({ ok: true });
  expect(sent.toSorted((a, b) => a - b)).toEqual(expected);
});

test.each(["replayed", "new"])("a corrected script's read shows its %s write to the same object", async (kind) => {
  const { gateway } = await setUp();
  const [read, remove] = ['await call("notes_get", { id: "1" })', 'await call("notes_remove", { id: "1" });'];
  await gateway.run({ code: `${read}; ${kind === "new" ? add('"a"') : remove} oops();`, idempotency_key: "k" }, yes);
  const code = `${remove} return ${read}.catch((error) => error.status)`;
  expect((await gateway.run({ code, idempotency_key: "k" }, yes)).data).toBe(404);
});

test("a run says which earlier writes it took over", async () => {
  const { gateway } = await setUp();
  await gateway.run({ code: `${add('"a"')} ${add('"wrong"')} oops();` });
  expect((await gateway.run({ code: add('"a"') + add('"right"') })).warnings).toEqual([
    expect.stringMatching(/^This continued an unfinished run .* Writes replayed, and not sent again: 1\./),
    expect.stringMatching(/still stand.*: 1 notes_add/),
  ]);
});

test("a run ends at its limit on the replies before a write", async () => {
  const { gateway, requests } = await setUpList(() => ({ json: { text: "x".repeat(12 * 2 ** 20) } }));
  const reads = 'for (let offset = 0; offset < 3; offset++) await call("jobs_list", { offset });';
  const { error } = await gateway.run({ code: `${reads} await call("jobs_finish", { id: 1 }).catch(() => {})` });
  expect(error.message).toContain("more than 32 MB before a write");
  expect(requests.map(({ method }) => method)).not.toContain("POST");
}, 60_000);

test("an A2A caller runs a script, and only that caller sees or continues it", async () => {
  const { home: folder, gateway, texts } = await setUp();
  const home = openHome({ folder, env: {} });
  onTestFinished(home.close);
  const data = { skill: "run", code: `${add('"a"')} oops();`, idempotency_key: "k" };
  const message = { messageId: "m", role: "ROLE_USER", parts: [{ data }] };
  expect(JSON.stringify(await askA2a(home, "SendMessage", { message }))).toContain("SCRIPT_FAILED");
  const [{ write_id }] = (await gateway.history({}, { caller: "al" })).data;
  expect((await gateway.history({})).data).toEqual([]);
  expect((await gateway.undo({ since: write_id })).error.code).toBe("INVALID_ARGUMENT");
  expect((await gateway.run({ code: add('"a"'), idempotency_key: write_id })).write_id).not.toBe(write_id);
  expect(texts()).toEqual(["one", "two", "a", "a"]);
});

test("in a job, a corrected script repeats no write of that job, and nor does its retry", async () => {
  const { gateway, texts } = await setUp();
  const run = (code, id, idempotency_key?) => gateway.run({ code, idempotency_key }, { job: { id } });
  const [broken, corrected] = [`${add('"a"')} oops();`, `${add('"a"')} ${add('"b"')}`];
  const { write_id } = (await run(broken, "one")).error;
  expect((await run(corrected, "two")).write_id).not.toBe(write_id);
  expect(await run(corrected, "one")).toMatchObject({
    ok: true,
    write_id,
    warnings: [expect.stringContaining("repeat-2")],
  });
  expect(await run(corrected, "one")).toMatchObject({ write_id, replayed: true });
  expect(texts().slice(2)).toEqual(["a", "a", "b", "b"]);
  await run(corrected, "one", "repeat-2");
  expect(texts().slice(6)).toEqual(["a", "b"]);
});
