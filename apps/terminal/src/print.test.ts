import { failure } from "@toolrail/error-shape";
import { expect, onTestFinished, test, vi } from "vitest";
import { output } from "./output.ts";
import { print } from "./print.ts";

vi.mock("./output.ts");

/** What a terminal is given, and what is said if that fails. */
function printed(details) {
  const { isTTY, hasColors } = process.stdout;
  Object.assign(process.stdout, { isTTY: true, hasColors: () => false });
  onTestFinished(() => {
    Object.assign(process.stdout, { isTTY, hasColors });
    process.exitCode = undefined;
  });
  print(failure("CODE", "It failed", "Go on.", details), () => []);
  const [text, rescue] = vi.mocked(output).mock.lastCall;
  return { text, rescue };
}

test("a catalog's errors are lines", () => {
  const { text } = printed({ catalog_errors: ['a.yaml:2: "x" is wrong', "b.yaml:1: is empty"] });
  expect(text).toBe('CODE It failed\n  a.yaml:2: "x" is wrong\n  b.yaml:1: is empty\n→ Go on.\n');
});

test.each([
  [true, /^toolrail history has it as w_1/],
  [false, /^Do not send it again/],
])("a lost error with safe_to_retry %s is rescued with %s", (safe_to_retry, advice) => {
  expect(printed({ write_id: "w_1", safe_to_retry }).rescue).toMatch(advice);
});
