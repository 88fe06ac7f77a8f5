import { Readable } from "node:stream";
import { expect, expectTypeOf, test, vi } from "vitest";
import { createGuard, createLedger, fingerprint, memoryLedgerStore } from "./index.ts";

class Hidden {
  #amount = 1;
  amount = () => this.#amount;
}
const cycle = {};
cycle.self = cycle;

test.each([
  ["URLSearchParams", new URLSearchParams("amount=1")],
  ["Blob", new Blob(["a"])],
  ["FormData", new FormData()],
  ["Headers", new Headers({ a: "1" })],
  ["ArrayBuffer", new ArrayBuffer(1)],
  ["Map", new Map([["a", 1]])],
  ["RegExp", /a/],
  ["Readable", Readable.from(["a"])],
  ["function", new Hidden()],
  ["NaN", Number.NaN],
  ["cycle", cycle],
])("arguments with a %s are refused by name, and the key stays free", async (name, body) => {
  const [ledger, send] = [createLedger(), vi.fn(async () => "sent")];
  for (const args of [body, { body }]) {
    const { error } = await ledger.write({ key: "k", tool: "pay", args, send });
    expect(error).toMatchObject({ code: "INVALID_ARGUMENT", message: expect.stringContaining(name) });
  }
  expect(send).not.toHaveBeenCalled();
  expect(await ledger.write({ key: "k", tool: "pay", args: 1, send })).toMatchObject({ ok: true, replayed: false });
});

test.each([
  [{ amount: 1n }, { amount: 2n }],
  [{ at: new Date(1) }, { at: new Date(2) }],
  [new URL("https://example.com/1"), new URL("https://example.com/2")],
  [Buffer.from("a"), Buffer.from("b")],
  [Uint8Array.of(1), Uint8Array.of(2)],
])("%o replays, and %o is another write", async (args, other) => {
  const ledger = createLedger();
  const write = (each) => ledger.write({ key: "k", tool: "pay", args: each, send: async () => "sent" });
  expect([await write(args), await write(args), await write(other)]).toMatchObject([
    { ok: true, replayed: false },
    { ok: true, replayed: true },
    { error: { code: "IDEMPOTENCY_KEY_MISMATCH" } },
  ]);
});

test("a value that JSON can show keeps the fingerprint of its JSON", () => {
  const given = { big: 1n, at: new Date(0), none: undefined, bytes: Uint8Array.of(7) };
  expect(fingerprint(given)).toBe(fingerprint({ big: "1", at: "1970-01-01T00:00:00.000Z", bytes: { 0: 7 } }));
});

test("a replay's dates and big integers are strings, and are typed so", async () => {
  const ledger = createLedger();
  const write = () =>
    ledger.write({ key: "k", tool: "t", args: 1, send: async () => ({ at: new Date(0), ids: [1n] }) });
  const [first, again] = [await write(), await write()];
  if (!first.ok || first.replayed || !again.ok || !again.replayed) throw new Error("Expected a write and its replay");
  expectTypeOf(first.data).toEqualTypeOf<{ at: Date; ids: bigint[] }>();
  expectTypeOf(again.data).toEqualTypeOf<{ at: string; ids: string[] }>();
  expect([first.data, again.data]).toEqual([
    { at: new Date(0), ids: [1n] },
    { at: "1970-01-01T00:00:00.000Z", ids: ["1"] },
  ]);
});

test("a batch is rolled back when an operation's arguments are not JSON", async () => {
  const run = vi.fn(async () => {});
  const op = (args) => ({
    tool: "t",
    has_inverse: true,
    write: () => ({ args, send: async () => 1n, inverse: () => ({ name: "remove" }) }),
  });
  const result = await createLedger({ inverses: { remove: { run } } }).batch({
    args: 1n,
    ops: [op(1n), op(new Blob([]))],
  });
  expect([result.error.cause.code, run.mock.calls.length]).toEqual(["INVALID_ARGUMENT", 1]);
});

test("what prepare gives must be JSON, and the ledger is not blamed", async () => {
  const result = await createLedger().write({ tool: "t", args: 1, prepare: async () => 1n, send: async () => 1 });
  expect(result.error).toMatchObject({ code: "INVALID_ARGUMENT", message: expect.stringContaining("prepare") });
});

test("the guard refuses arguments that it cannot tell apart", async () => {
  const result = await createGuard()({ tool: "t", args: new URLSearchParams("a=1") }, async () => ({ ok: true }));
  expect(result.error.code).toBe("INVALID_ARGUMENT");
});

test.each([
  [() => createLedger({ storage: memoryLedgerStore() }), "options.storage is not a known option"],
  [() => createLedger({ store: "ledger.db" }), "options.store must be an object"],
  [() => createLedger({ retentionDays: 1 }), "did you mean retention_days?"],
  [() => createLedger({ retention_days: Number.NaN }), "options.retention_days must be a number"],
  [() => createLedger({ inverses: { remove: { run() {}, inspcet() {} } } }), "did you mean inspect?"],
  [() => createGuard({ max: 1 }), "options.max is not a known option"],
])("a wrong option is refused: %#", (create, message) => expect(create).toThrow(message));
