import { join } from "node:path";
import { failure, storageError } from "@toolrail/error-shape";
import { tempFolder } from "@toolrail/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createGuard, createLedger, memoryLedgerStore, SendError } from "./index.ts";
import { sqliteLedgerStore } from "./sqlite.ts";

const DAY = 86_400_000;
const refusal = () => new SendError("refused", failure("NO", "no", "Stop.").error);
const lost = () => Promise.reject(new Error("timed out"));

/** Notes in a map, and a ledger whose clock the test moves. */
function setUp(base = memoryLedgerStore()) {
  const notes = new Map();
  const clock = { now: 0 };
  const store = { ...base, now: async () => clock.now };
  const remove = {
    run: async (text) => notes.delete(text),
    inspect: async (text) => ({ state: notes.has(text) ? notes.get(text) : "reverted" }),
  };
  const note = (text, more) => ({
    tool: "note",
    args: { text },
    send: vi.fn(async () => notes.set(text, "intact") && text),
    inverse: () => ({ name: "remove", input: text }),
    ...more,
  });
  const op = (text, more) => ({ tool: "note", has_inverse: true, write: () => note(text, more) });
  return { notes, clock, store, note, op, ledger: createLedger({ store, inverses: { remove } }) };
}
const states = ({ ops }) => ops.map(({ state }) => state);

describe("a key", () => {
  test("ignores the order of arguments, and belongs to one caller and account", async () => {
    const { ledger } = setUp();
    const write = (more) =>
      ledger.write({ key: "k", tool: "t", args: { a: 1, b: { c: 2, d: 3 } }, send: async () => "x", ...more });
    const first = await write();
    expect(await write({ args: { b: { d: 3, c: 2 }, a: 1 } })).toMatchObject({
      replayed: true,
      data: "x",
      write_id: first.write_id,
      warnings: [expect.stringContaining("not be checked")],
    });
    expect((await write({ caller: "other" })).replayed).toBe(false);
    expect((await write({ account: "other" })).error.code).toBe("IDEMPOTENCY_KEY_MISMATCH");
    expect((await ledger.undo({ write_id: first.write_id, caller: "other" })).error.code).toBe("UNKNOWN_WRITE");
  });

  test("is sent once however many race on it", async () => {
    const { ledger, note } = setUp();
    const request = note("a", { key: "k" });
    const results = await Promise.all(Array.from({ length: 20 }, () => ledger.write(request)));
    expect(request.send).toHaveBeenCalledOnce();
    expect(results.filter(({ error }) => error?.code === "WRITE_IN_PROGRESS")).toHaveLength(19);
  });

  test("is free again if its preparation throws", async () => {
    const { ledger, note } = setUp();
    expect((await ledger.write(note("a", { key: "k", prepare: lost }))).error.safe_to_retry).toBe(true);
    expect((await ledger.write(note("b", { key: "k" }))).ok).toBe(true);
  });

  test("is sent again, under the same id, only while the other side honours keys", async () => {
    const { ledger, note, clock } = setUp();
    const send = vi.fn(lost);
    const write = () => ledger.write(note("a", { key: "k", resend_seconds: 60, send }));
    expect((await write()).error).toMatchObject({ code: "OUTCOME_UNKNOWN", safe_to_retry: true });
    await write();
    clock.now += 61_000;
    expect((await write()).error).toMatchObject({ code: "OUTCOME_UNKNOWN", safe_to_retry: false });
    const [[first], [second], ...others] = send.mock.calls;
    expect([second, others]).toEqual([{ ...first, is_resend: true }, []]);
  });

  test("takes a reply that comes after its lease has lapsed", async () => {
    const { ledger, note, clock } = setUp();
    const send = async () => {
      clock.now += DAY;
      expect((await ledger.history())[0].state).toBe("unknown");
      return "late";
    };
    await ledger.write(note("a", { key: "k", send, inverse: undefined }));
    expect((await ledger.write(note("a", { key: "k" }))).data).toBe("late");
  });
});

test("with no key, a write identical to one in flight or unknown is refused, naming it", async () => {
  const { ledger, note } = setUp();
  const [first, during] = await Promise.all([ledger.write(note("a", { send: lost })), ledger.write(note("a"))]);
  const { write_id } = first.error;
  expect(during.error).toMatchObject({ code: "WRITE_IN_PROGRESS", write_id, safe_to_retry: false });
  expect((await ledger.write(note("a"))).error).toMatchObject({ code: "OUTCOME_UNKNOWN", write_id });
  await ledger.resolve(write_id, "rejected");
  expect([(await ledger.write(note("a"))).ok, (await ledger.write(note("a"))).ok]).toEqual([true, true]);
});

test("a batch that loses its remote store is unknown, and the next is refused unsent", async () => {
  const memory = memoryLedgerStore();
  const store = { ...memory, isRemote: true };
  const ledger = createLedger({ store });
  let sent = 0;
  const send = async () => {
    sent++;
    for (const method of Object.keys(memory)) store[method] = () => Promise.reject(new Error("it is down"));
  };
  const ops = [{ tool: "add", has_inverse: false, write: () => ({ args: {}, send }) }];
  const cutShort = await ledger.batch({ key: "first", args: {}, ops });
  const { id } = await memory.getByKey("local", "first");
  expect(cutShort.error).toMatchObject({ code: "OUTCOME_UNKNOWN", write_id: id, safe_to_retry: false });
  const refused = await ledger.batch({ key: "second", args: {}, ops });
  expect(refused.error).toMatchObject({ code: "LEDGER_UNAVAILABLE", safe_to_retry: true });
  expect(sent).toBe(1);
});

test("nothing is sent unrecorded, and a success that cannot be recorded is still a success", async () => {
  const full = () => Promise.reject(new Error("disk full"));
  const down = setUp({ ...memoryLedgerStore(), insert: full });
  expect((await down.ledger.write(down.note("a"))).error).toMatchObject({
    code: "LEDGER_UNAVAILABLE",
    safe_to_retry: true,
  });
  expect(down.notes.size).toBe(0);
  const failing = setUp({ ...memoryLedgerStore(), swap: full });
  expect(await failing.ledger.write(failing.note("a"))).toMatchObject({
    ok: true,
    warnings: [expect.stringContaining("disk full")],
  });
});

describe("when the disk fills between sending and recording", () => {
  function filling() {
    const memory = memoryLedgerStore();
    const disk = { isFull: false };
    const orFull =
      (method) =>
      (...args) =>
        disk.isFull ? Promise.reject(storageError("ENOSPC", "ledger.db")) : method(...args);
    const parts = setUp({ ...memory, insert: orFull(memory.insert), swap: orFull(memory.swap) });
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const fill = () => Object.assign(disk, { isFull: true });
    const free = () => Object.assign(disk, { isFull: false }) && vi.advanceTimersByTimeAsync(1000);
    return { ...parts, fill, free };
  }
  const warnings = [expect.stringContaining("ledger.db cannot be used: the disk is full")];

  test("a write gives its reply, is never sent again, and is recorded once there is room", async () => {
    const { ledger, note, fill, free } = filling();
    const write = note("a", { key: "k", send: vi.fn(async () => fill() && "reply"), inverse: undefined });
    expect(await ledger.write(write)).toMatchObject({ ok: true, data: "reply", undoable: false, warnings });
    expect((await ledger.write(write)).error).toMatchObject({
      code: "LEDGER_UNAVAILABLE",
      next_step: "Ask a person to free some space there.",
    });
    await free();
    expect(await ledger.write(write)).toMatchObject({ data: "reply", replayed: true });
    expect(write.send).toHaveBeenCalledOnce();
  });

  test("so does a batch that has run to its end", async () => {
    const { ledger, op, fill, free } = filling();
    const batch = { key: "k", args: {}, ops: [op("a"), { tool: "get", read: async () => fill() && "read" }] };
    expect(await ledger.batch(batch)).toMatchObject({ data: [{ data: "a" }, { data: "read" }], warnings });
    await free();
    expect(await ledger.batch(batch)).toMatchObject({ replayed: true, undoable: true });
  });

  test("a batch that is cut short does not ask to be sent again", async () => {
    const { ledger, op, notes, fill } = filling();
    const { error } = await ledger.batch({ args: {}, ops: [op("a", { send: async () => fill() }), op("b")] });
    expect(error).toMatchObject({ code: "OUTCOME_UNKNOWN", safe_to_retry: false, cause: { message: warnings[0] } });
    expect(notes.has("b")).toBe(false);
  });

  test("history shows what a dead process left", async () => {
    const { ledger, note, clock, fill } = filling();
    await ledger.write(note("a", { send: async () => fill() }));
    clock.now += DAY;
    expect(await ledger.history({ unsettled: true })).toMatchObject([{ state: "unknown" }]);
  });

  test("a refusal is kept", async () => {
    const { ledger, note, fill, free } = filling();
    const write = note("a", { key: "k", send: () => fill() && Promise.reject(refusal()) });
    expect((await ledger.write(write)).error.code).toBe("NO");
    await free();
    expect((await ledger.write(write)).error).toMatchObject({ code: "NO", replayed: true });
  });

  test("an undo says that it happened", async () => {
    const { store, note, fill, free } = filling();
    const ledger = createLedger({ store, inverses: { remove: { run: async () => fill() } } });
    const { write_id } = await ledger.write(note("a"));
    expect(await ledger.undo({ write_id })).toMatchObject({ ok: true, warnings: expect.arrayContaining(warnings) });
    await free();
    expect((await ledger.find({ write_id })).state).toBe("undone");
  });
});

test("an inverse and a stale key survive a restart", async () => {
  const file = join(tempFolder(), "ledger.db");
  const removed = [];
  const restarted = () => {
    const store = sqliteLedgerStore(file);
    onTestFinished(store.close);
    return createLedger({ store, inverses: { remove: { run: async (id) => removed.push(id) } } });
  };
  const request = {
    key: "k",
    tool: "t",
    args: {},
    send: async () => 7,
    inverse: (id) => ({ name: "remove", input: id }),
  };
  const { write_id } = await restarted().write(request);
  expect((await restarted().undo({ write_id })).warnings).toEqual([expect.stringContaining("could not be read")]);
  expect((await restarted().write(request)).error.code).toBe("IDEMPOTENCY_KEY_STALE");
  expect(removed).toEqual([7]);
});

test("retention drops bodies, then keys, and never an unsettled write or a stale key", async () => {
  const { ledger, note, op, clock, store } = setUp();
  const [done, stale, unknown] = [
    note("a", { key: "done" }),
    note("b", { key: "stale" }),
    note("c", { key: "unknown", send: lost }),
  ];
  for (const request of [done, unknown, note("d")]) await ledger.write(request);
  await ledger.undo(await ledger.write(stale));
  await ledger.batch({ key: "batch", args: 1, ops: [op("e")] });

  const keysAfter = async (days) => {
    clock.now += days * DAY;
    await ledger.prune();
    return (await store.list({ limit: 99 })).map(({ key }) => key);
  };
  expect(await keysAfter(31)).toEqual(["batch", "stale", "unknown", "done"]);
  expect((await ledger.write(done)).error.code).toBe("IDEMPOTENCY_KEY_EXPIRED");
  expect((await ledger.find({ caller: "local", key: "done" })).args).toBeUndefined();
  expect(await keysAfter(1000)).toEqual(["stale", "unknown"]);
  expect((await ledger.write(stale)).error.code).toBe("IDEMPOTENCY_KEY_STALE");
});

describe("a batch", () => {
  test("replays, and is undone, as one", async () => {
    const { ledger, op, notes } = setUp();
    const request = {
      key: "k",
      args: 1,
      ops: [op("a"), { tool: "look", read: async ([first]) => `saw ${first}` }, op("b")],
    };
    const first = await ledger.batch(request);
    expect(first.data.map(({ data }) => data)).toEqual(["a", "saw a", "b"]);
    expect(await ledger.batch(request)).toMatchObject({ replayed: true, write_id: first.write_id, undoable: true });
    expect((await ledger.undo((await ledger.history())[0].ops[0])).error.code).toBe("NOT_UNDOABLE");
    await ledger.undo(first);
    expect(notes.size).toBe(0);
    expect((await ledger.batch(request)).error.code).toBe("IDEMPOTENCY_KEY_STALE");
  });

  test("is rolled back though it was cancelled", async () => {
    const { ledger, op, notes } = setUp();
    const controller = new AbortController();
    const ops = [op("a"), { tool: "stop", read: async () => controller.abort() }, op("b"), op("c")];
    const { error } = await ledger.batch({ args: 1, ops, signal: controller.signal });
    expect([error.code, error.failed_op, error.safe_to_retry]).toEqual(["BATCH_FAILED", 2, true]);
    expect(states(error)).toEqual(["undone", "read", "failed", "not_run"]);
    expect(notes.size).toBe(0);
  });

  test("with an irreversible step before the last is refused, unless that is allowed", async () => {
    const { ledger, op, notes } = setUp();
    const ops = [
      { ...op("a", { inverse: undefined }), has_inverse: false },
      op("b", { send: () => Promise.reject(refusal()) }),
    ];
    expect([(await ledger.batch({ args: 1, ops })).error.code, notes.size]).toEqual(["NOT_UNDOABLE", 0]);
    const { error } = await ledger.batch({ args: 1, ops, allow_irreversible: true });
    expect([states(error), error.safe_to_retry]).toEqual([["succeeded", "rejected"], false]);
  });

  test("stops at a write whose inverse cannot be confirmed", async () => {
    const { ledger, op, notes } = setUp();
    const { error } = await ledger.batch({ args: 1, ops: [op("a"), op("b", { inverse: lost }), op("c")] });
    expect([error.message, states(error)]).toEqual([
      expect.stringContaining("stopped there"),
      ["undone", "succeeded", "not_run"],
    ]);
    expect([...notes.keys()]).toEqual(["b"]);
  });

  test("touches nothing if any of its objects has been changed", async () => {
    const { ledger, op, notes } = setUp();
    const written = await ledger.batch({ args: 1, ops: [op("a"), op("b")] });
    notes.set("a", "changed");
    expect([(await ledger.undo(written)).error.code, notes.size]).toEqual(["UNDO_CONFLICT", 2]);
  });

  test("is rolled back no further than somebody's change, which may depend on earlier operations", async () => {
    const { ledger, op, notes } = setUp();
    const meddle = { tool: "look", read: () => notes.set("b", "changed") && lost() };
    const { error } = await ledger.batch({ args: 1, ops: [op("a"), op("b"), op("c"), meddle] });
    expect(states(error)).toEqual(["succeeded", "undo_conflict", "undone", "failed"]);
    notes.set("b", "intact");
    expect([(await ledger.undo(error)).ok, notes.size]).toEqual([true, 0]);
  });

  test("that is left partly done never replays as a success, nor is settled as never made", async () => {
    const { ledger, op, clock } = setUp();
    let request;
    await new Promise((crash) => {
      request = { key: "k", args: 1, ops: [op("a"), { tool: "look", read: () => new Promise(crash) }, op("c")] };
      ledger.batch(request);
    });
    clock.now += DAY;
    const [{ write_id }] = await ledger.history();
    expect((await ledger.resolve(write_id, "rejected")).error?.valid_options).toEqual(["succeeded", "undone"]);
    await ledger.resolve(write_id, "succeeded");
    const { error } = await ledger.batch(request);
    expect(error).toMatchObject({ code: "BATCH_FAILED", safe_to_retry: false });
    expect([states(error), await ledger.history({ unsettled: true })]).toEqual([
      ["succeeded", "not_run", "not_run"],
      [],
    ]);
  });

  test("is stale when part of it is gone, and the rest can still be undone", async () => {
    const { ledger, op, notes } = setUp();
    const request = { key: "k", args: 1, ops: [op("a"), op("b")] };
    const written = await ledger.batch(request);
    notes.delete("a");
    expect((await ledger.batch(request)).error.code).toBe("IDEMPOTENCY_KEY_STALE");
    expect([(await ledger.undo(written)).ok, notes.size]).toEqual([true, 0]);
  });

  test("that was interrupted is reported, rolled back, and settled with its last step", async () => {
    const { ledger, op, notes, clock } = setUp();
    let request;
    await new Promise((crash) => {
      request = { key: "k", args: 1, ops: [op("a"), op("b", { send: () => new Promise(crash) }), op("c")] };
      ledger.batch(request);
    });
    clock.now += DAY;
    const [entry] = await ledger.history({ unsettled: true });
    expect([entry.state, entry.undoable, states(entry)]).toEqual([
      "unknown",
      true,
      ["succeeded", "unknown", "not_run"],
    ]);
    expect((await ledger.batch(request)).error.message).toContain("interrupted");
    expect([(await ledger.undo(entry)).error.code, notes.size]).toEqual(["OUTCOME_UNKNOWN", 0]);
    await ledger.resolve(entry.ops[1].write_id, "rejected");
    expect(await ledger.history({ unsettled: true })).toEqual([]);
  });
});

describe("the repeat guard", () => {
  const failing = async () => failure("NOPE", "It is not there", "Look elsewhere.");
  const succeeding = async () => ({ ok: true });
  const call = { tool: "t", args: 1, scopes: ["s"] };
  async function tripped(run = failing) {
    const guard = createGuard();
    for (let count = 0; count < 3; count++) await guard(call, run);
    return guard;
  }

  test("holds back the fourth identical failure, with its cause", async () => {
    const run = vi.fn(failing);
    const { error } = await (await tripped(run))(call, run);
    expect(error).toMatchObject({
      code: "REPEATED_FAILURE",
      cause: { code: "NOPE" },
      next_step: expect.stringContaining("Look elsewhere."),
    });
    expect(run).toHaveBeenCalledTimes(3);
  });

  test("sees through alternating between two failing calls", async () => {
    const guard = createGuard();
    const codes = [];
    for (let count = 0; count < 8; count++) codes.push((await guard({ ...call, args: count % 2 }, failing)).error.code);
    expect(codes).toEqual([...Array(6).fill("NOPE"), "REPEATED_FAILURE", "REPEATED_FAILURE"]);
  });

  test.each([
    ["for another caller", async () => ({ caller: "other" })],
    ["after a change of version", async () => ({ version: () => "new" })],
    [
      "after a write in its scope",
      async (guard) => void (await guard({ ...call, tool: "w", is_write: true }, succeeding)),
    ],
    ["after the cool-down", async () => void vi.setSystemTime(Date.now() + 301_000)],
  ])("lifts %s", async (_, act) => {
    onTestFinished(() => vi.useRealTimers());
    const guard = await tripped();
    expect((await guard({ ...call, ...(await act(guard)) }, succeeding)).ok).toBe(true);
  });

  test.each([
    ["successes", succeeding],
    ["the ledger's own answers", async () => failure("WRITE_IN_PROGRESS", "m", "n")],
    ["failures that differ", async () => failure("NOPE", String(Math.random()), "n")],
  ])("never counts %s", async (_, run) => {
    expect((await (await tripped(run))(call, succeeding)).ok).toBe(true);
  });
});

describe("a mistake in plain JavaScript", () => {
  test("a key under another name is refused, and nothing is sent", async () => {
    const { ledger, note, op, notes } = setUp();
    const results = [
      await ledger.write(note("a", { idempotency_key: "k" })),
      await ledger.batch({ idempotencyKey: "k", args: {}, ops: [op("a")] }),
    ];
    for (const { error } of results)
      expect(error.message).toMatch(/is not a field of this request; did you mean key\?/);
    expect(notes.size).toBe(0);
  });

  test("an inverse that is not registered is not offered", async () => {
    const { ledger, note, store } = setUp();
    const written = await ledger.write(note("a", { inverse: () => ({ name: "remvoe" }) }));
    expect(written).toMatchObject({ ok: true, undoable: false, not_undoable: "no inverse named remvoe is registered" });
    const knowing = createLedger({ store, inverses: { remvoe: { run: async () => {} } } });
    expect(await knowing.undo({ write_id: written.write_id })).toMatchObject({ ok: true });
  });

  test("undo given a bare id says what it takes", async () => {
    expect((await setUp().ledger.undo("w_1")).error).toMatchObject({ code: "INVALID_ARGUMENT", path: "write_id" });
  });

  test("a write whose reply is not JSON is still recorded as made", async () => {
    const cycle = {};
    cycle.self = cycle;
    const { ledger, note } = setUp();
    const write = note("a", {
      key: "k",
      send: vi.fn(async () => cycle),
      inverse: (id) => ({ name: "remove", input: id }),
    });
    expect(await ledger.write(write)).toMatchObject({ ok: true, data: cycle, undoable: false });
    const warnings = expect.arrayContaining([expect.stringContaining("its reply was not JSON")]);
    expect(await ledger.write(write)).toMatchObject({ ok: true, replayed: true, data: undefined, warnings });
    expect(write.send).toHaveBeenCalledOnce();
  });
});
