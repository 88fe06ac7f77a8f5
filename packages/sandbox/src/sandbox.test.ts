import { expect, test } from "vitest";
import { SandboxError, withSandbox } from "./index.ts";

const limits = { seconds: 20, megabytes: 64 };
const run = (body, options = {}) =>
  withSandbox(`export default async (input) => {\n${body}\n}`, { limits, ...options }, (call) => call("default", 7));

test("code gets its argument and the host functions, and nothing of Node", async () => {
  const functions = { add: async (a, b) => a + b };
  const result = await run("return [await add(input, 1), typeof process, typeof fetch]", { functions });
  expect(result).toEqual([8, "undefined", "undefined"]);
  expect(await run("")).toBeUndefined();
});

test("host functions run side by side, up to the concurrency, and each result reaches its own caller", async () => {
  let [active, peak] = [0, 0];
  async function double(number) {
    peak = Math.max(peak, ++active);
    await new Promise((resolve) => setTimeout(resolve, 20 - 3 * number));
    active--;
    return number * 2;
  }
  const result = await run("return Promise.all([1, 2, 3, 4, 5].map((n) => double(n)))", {
    functions: { double },
    concurrency: 3,
  });
  expect([result, peak]).toEqual([[2, 4, 6, 8, 10], 3]);
});

test("an error of a host function ends the run, and the code cannot catch it", async () => {
  const error = new Error("host failed");
  const functions = { fail: () => Promise.reject(error) };
  await expect(run("try { await Promise.all([fail(), fail()]) } catch {} return 1", { functions })).rejects.toBe(error);
});

test("an error of the code has its message and line", async () => {
  const error = await run("\nthrow new Error('no')").catch((thrown) => thrown);
  expect(error).toBeInstanceOf(SandboxError);
  expect(error).toMatchObject({ thrown: "no", line: 3 });
});

test("time in which the host's event loop is busy does not count as the code's", async () => {
  const block = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300);
  const functions = { ping: () => void setImmediate(block) };
  const options = { functions, limits: { ...limits, seconds: 2 } };
  expect(await run("for (let n = 0; n < 8; n++) await ping(); return 'done'", options)).toBe("done");
});

test("setup defines globals before the module runs", async () => {
  expect(await run("return greeting", { setup: "() => { globalThis.greeting = 'hello' }" })).toBe("hello");
});

test.each([
  ["for (;;) await ping()", { functions: { ping() {} }, maxRequests: 3 }, "made more than 3 requests"],
  ["for (;;);", { limits: { ...limits, seconds: 0.2 } }, "computed for more than 0.2 s"],
  [
    "for (;;) await ping()",
    { functions: { ping() {} }, maxRequests: 1e9, limits: { ...limits, seconds: 0.05 } },
    "computed for more than 0.05 s",
  ],
  ["await new Promise(() => {})", {}, "waits for something that never comes"],
])("%s is stopped", async (body, options, message) => {
  await expect(run(body, options)).rejects.toThrow(message);
});
