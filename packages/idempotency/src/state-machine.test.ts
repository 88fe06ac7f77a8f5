import fc from "fast-check";
import { expect, test } from "vitest";
import { createLedger, memoryLedgerStore } from "./index.ts";

/** Every way that a send can end, and whether the other side then has the effect. */
const SENDS = {
  ok: true,
  refused: false,
  not_sent: false,
  lost_before: false,
  lost_after: true,
  crash_before: false,
  crash_after: true,
};

const key = fc.constantFrom("a", "b");
const send = fc.constantFrom(...Object.keys(SENDS));
const step = fc.oneof(
  { weight: 3, arbitrary: fc.record({ act: fc.constant("write"), key, args: fc.constantFrom(1, 1, 1, 2), send }) },
  { weight: 2, arbitrary: fc.record({ act: fc.constant("undo"), key, send }) },
  fc.record({ act: fc.constantFrom("resolve", "edit", "remove"), key }),
);

/** The specification: from a key's state, its object and a step, to the answer and the next state. */
function model({ state, args }, object, step) {
  const isLost = /lost|crash/.test(step.send);
  if (step.act === "write") {
    if (state === "absent") {
      if (isLost) return ["OUTCOME_UNKNOWN", "unknown"];
      return { ok: ["sent", "succeeded"], refused: ["WRITE_FAILED", "rejected"], not_sent: ["WRITE_FAILED", "absent"] }[
        step.send
      ];
    }
    if (args !== step.args) return ["IDEMPOTENCY_KEY_MISMATCH", state];
    if (state === "succeeded") return object === "reverted" ? ["IDEMPOTENCY_KEY_STALE", "undone"] : ["replayed", state];
    if (state === "settled") return ["replayed", state];
    const codes = {
      rejected: "WRITE_FAILED",
      undone: "IDEMPOTENCY_KEY_STALE",
      undo_conflict: "UNDO_CONFLICT",
      undo_failed: "UNDO_FAILED",
    };
    return [codes[state] ?? "OUTCOME_UNKNOWN", state];
  }
  if (state === "absent") return ["UNKNOWN_WRITE", state];
  if (step.act === "resolve") {
    if (state === "unknown") return ["sent", object === "reverted" ? "rejected" : "settled"];
    return state.startsWith("undo_")
      ? ["sent", object === "reverted" ? "undone" : "succeeded"]
      : ["INVALID_ARGUMENT", state];
  }
  if (state === "undone" || (state === "undo_unknown" && object === "reverted")) return ["replayed", "undone"];
  if (state.endsWith("unknown")) return ["OUTCOME_UNKNOWN", state];
  if (state === "rejected" || state === "settled") return ["NOT_UNDOABLE", state];
  if (object === "changed") return ["UNDO_CONFLICT", "undo_conflict"];
  if (object === "reverted" || step.send === "ok" || step.send === "lost_after") return ["sent", "undone"];
  if (isLost) return ["OUTCOME_UNKNOWN", "undo_unknown"];
  return step.send === "refused" ? ["UNDO_FAILED", "undo_failed"] : ["WRITE_FAILED", state];
}

/** A ledger over a world of one object a key. A crash is a send that never returns, and a clock that passes its lease. */
function setUp() {
  const world = { a: "reverted", b: "reverted", effects: { a: 0, b: 0 } };
  let clock = 0;
  let next;
  let onCrash;
  const attempt = async (effect) => {
    if (SENDS[next]) effect();
    if (next.startsWith("crash")) return new Promise(() => onCrash());
    if (next !== "ok") throw new Error(next);
    return "reply";
  };
  const ledger = createLedger({
    store: { ...memoryLedgerStore(), now: async () => clock },
    lease_seconds: 3600,
    classify: ({ message }) => (message.startsWith("lost") ? undefined : message),
    inverses: {
      remove: {
        run: (name) => attempt(() => Object.assign(world, { [name]: "reverted" })),
        inspect: async (name) => ({ state: world[name] }),
      },
    },
  });
  const find = (name) => ledger.find({ caller: "local", key: name });

  async function perform({ act, key: name, args, send: how }) {
    next = how;
    const { write_id = "none", state } = (await find(name)) ?? {};
    const crashed = new Promise((resolve) => {
      onCrash = () => {
        clock += 3_600_000;
        resolve({ ok: false, error: { code: "OUTCOME_UNKNOWN" } });
      };
    });
    if (act === "undo") return Promise.race([crashed, ledger.undo({ write_id })]);
    if (act === "resolve")
      return ledger.resolve(
        write_id,
        world[name] !== "reverted" ? "succeeded" : state === "unknown" ? "rejected" : "undone",
      );
    const effect = () => {
      world[name] = "intact";
      world.effects[name]++;
    };
    return Promise.race([
      crashed,
      ledger.write({
        key: name,
        tool: "t",
        args,
        send: () => attempt(effect),
        inverse: () => ({ name: "remove", input: name }),
      }),
    ]);
  }
  return { world, find, perform };
}

test("the ledger follows its state machine, and no key has its effect twice", async () => {
  const reached = new Set();
  const property = fc.asyncProperty(fc.array(step, { minLength: 5, maxLength: 25 }), async (steps) => {
    const { world, find, perform } = setUp();
    const keys = { a: { state: "absent" }, b: { state: "absent" } };
    for (const each of steps) {
      const known = keys[each.key];
      if (each.act === "edit" || each.act === "remove") {
        if (world[each.key] !== "reverted") world[each.key] = each.act === "edit" ? "changed" : "reverted";
        continue;
      }
      const [answer, state] = model(known, world[each.key], each);
      const result = await perform(each);
      expect(result.ok ? (result.replayed ? "replayed" : "sent") : result.error.code).toBe(answer);
      expect((await find(each.key))?.state ?? "absent").toBe(state === "settled" ? "succeeded" : state);
      expect(world.effects[each.key]).toBeLessThanOrEqual(1);
      keys[each.key] = { state, args: known.state === "absent" ? each.args : known.args };
      reached.add(state);
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 400 });
  expect(reached.size).toBe(9);
});
