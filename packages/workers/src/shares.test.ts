import { setImmediate as nextIteration } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { continueInTurn, createMemoryShares, createSlots, shareProcess, takeTurn, yieldIfBusy } from "./index.ts";

function slotsWith(limits) {
  const slots = createSlots({ name: "jobs", ...limits });
  const started = [];
  const ends = [];
  const run = (caller, bytes?) =>
    slots.run(caller, () => new Promise((end) => started.push(caller) && ends.push(end)), { bytes });
  return { run, started, ends };
}

test("reserved slots stay free for callers that have none", async () => {
  const { run, started } = slotsWith({ total: 6, perCaller: 2, reserved: 3 });
  for (const caller of "aaabbccd") run(caller);
  await nextIteration();
  expect(started.join("")).toBe("aabcd");
});

test("a free slot goes round the callers, however many jobs one has waiting", async () => {
  const { run, started, ends } = slotsWith({ total: 1, perCaller: 1 });
  for (const caller of "aaaabbc") run(caller);
  for (let ended = 0; ended < 7; ended++) await nextIteration().then(() => ends[ended]());
  expect(started.join("")).toBe("abcabaa");
});

test("a caller with too much waiting is refused, and another is not", async () => {
  const { run, started } = slotsWith({ total: 2, perCaller: 1, maxWaiting: { jobs: 2, bytes: 2 ** 20 } });
  run("a");
  run("a", 2 ** 20);
  await expect(run("a", 1)).rejects.toThrow("1 MB of jobs waiting");
  run("a");
  await expect(run("a")).rejects.toThrow("2 jobs waiting");
  run("b");
  await nextIteration();
  expect(started).toEqual(["a", "b"]);
});

test("a job that fails frees its slot", async () => {
  const slots = createSlots({ name: "jobs", total: 1, perCaller: 1 });
  await expect(slots.run("a", () => Promise.reject(new Error("No")))).rejects.toThrow("No");
  expect(await slots.run("a", async () => 7)).toBe(7);
});

/** Holds the event loop for longer than a slice. */
const block = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 6);

test("the event loop runs between turns, which go round the callers", async () => {
  const order = [];
  const step = (caller) => order.push(caller) && block() && setImmediate(() => order.push("-"));
  await Promise.all([..."aaab"].map((caller) => takeTurn(caller).then(() => step(caller))));
  expect(order.join("")).toBe("a-b-a-a");
});

test("another caller's step does not wait for the rest of a burst", async () => {
  shareProcess();
  const order = [];
  const work = async (caller) => {
    await yieldIfBusy(caller, { isNew: true });
    order.push(caller) && block();
  };
  await work("c");
  await Promise.all([..."ccccd"].map(work));
  expect(order.lastIndexOf("d")).toBeLessThan(3);
});

test("work that has begun goes on before its caller's new work", async () => {
  const order = [];
  const work = async (name) => {
    await takeTurn("a").then(() => order.push(`${name} begins`));
    await continueInTurn("a").then(() => order.push(`${name} ends`));
  };
  await Promise.all([work(1), work(2)]);
  expect(order).toEqual(["1 begins", "1 ends", "2 begins", "2 ends"]);
});

function memoryWith(limits) {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const shares = createMemoryShares({ waitSeconds: 3, ...limits });
  const events = [];
  const lease = (caller, name) => {
    const note = (event) => () => events.push(`${event} ${name}`);
    const refuse = () => note("refuse")() && own.release();
    const own = shares.lease(caller, { pause: note("pause"), resume: note("resume"), refuse });
    return own;
  };
  return { lease, events };
}

test("past its share, only a caller's oldest holder goes on, and the others resume when it ends", () => {
  const { lease, events } = memoryWith({ perCaller: 10, total: 100 });
  const [first, second, other] = [lease("a", "first"), lease("a", "second"), lease("b", "other")];
  first.add(20);
  second.add(1);
  other.add(5);
  expect(events).toEqual(["pause second"]);
  first.release();
  vi.advanceTimersByTime(10_000);
  expect(events).toEqual(["pause second", "resume second"]);
});

test("paused holders wait as long as the oldest is moving or has finished", () => {
  const { lease, events } = memoryWith({ perCaller: 10, total: 100 });
  const first = lease("a", "first");
  lease("a", "second").add(20);
  for (let seconds = 0; seconds < 10; seconds++) {
    first.add(100_000);
    vi.advanceTimersByTime(1000);
  }
  first.finish();
  vi.advanceTimersByTime(10_000);
  expect(events).toEqual(["pause second"]);
});

test("paused holders are refused if the rest stall, and full memory shuts no caller out", () => {
  const { lease, events } = memoryWith({ perCaller: 100, total: 10 });
  lease("a", "first").add(20);
  lease("a", "second").add(1);
  lease("b", "other").add(50);
  vi.advanceTimersByTime(3000);
  expect(events).toEqual(["pause second", "refuse second"]);
});
