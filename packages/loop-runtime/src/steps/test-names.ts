// Compares tests by name, because a count can be kept up by other tests.
import { resolve } from "node:path";
import { count, some } from "../rules/text.ts";
import { readText } from "../workspace/files.ts";
import { withoutNoise } from "./check-output.ts";

/** The names are part of a run's state, which an engine may send with every step. */
const MAX_NAMES = 2000;
const MAX_NAME_LENGTH = 120;

/** One test's line in TAP, in the lists of node:test, Jest, Vitest and Mocha, and in pytest's and Cargo's. */
const LINES = [
  /^(?<status>ok|not ok) \d+ (?:- )?(?<name>.+)$/,
  /^(?<status>[✔✓✕×]) (?<name>.+)$/,
  /^(?<status>✖) (?<name>.+ms\))$/,
  /^(?<status>PASSED|FAILED) (?<name>\S+::[^\s[]+(?:\[.*?\](?= - |$))?)/,
  /^test (?<name>\S+) \.\.\. (?<status>ok|FAILED)$/,
];
const PASSED = ["ok", "✔", "✓", "PASSED"];
const FILE = /^\S+\.[cm]?[jt]sx?(?= \(\d|$)|^\/.+\.[cm]?[jt]sx?(?= \(\d|$)/;

/** `file` is set where a runner reports a whole file in place of its tests. */
export type TestLine = { name: string; passed: boolean; file?: string };

/** Lists the tests that ran. `directory` is left out of the names, because it differs between checkouts. */
export function readTests(output: string, directory: string): TestLine[] {
  return output.split("\n").flatMap((text) => {
    const line = text.trim().slice(0, 1000).replaceAll(`${directory}/`, "");
    const { status = "", name } = LINES.map((pattern) => pattern.exec(line)?.groups).find(Boolean) ?? {};
    if (!name || / # (SKIP|TODO)\b/i.test(name)) return [];
    // Reporters differ in whether they put the suite before a passing test's name.
    const own = withoutNoise(name.split(" > ").at(-1) ?? name).replace(/\(\)$/, "");
    return { name: own.trim().slice(-MAX_NAME_LENGTH), passed: PASSED.includes(status), file: FILE.exec(name)?.[0] };
  });
}

/** The names to require of every later run, failing tests first. A file that did not load has no tests to name. */
export function requiredNames(tests: TestLine[]): string[] {
  const named = [...tests.filter(({ passed, file }) => !passed && !file), ...tests.filter(({ passed }) => passed)];
  return [...new Set(named.map(({ name }) => name))].filter(Boolean).slice(0, MAX_NAMES);
}

type Comparison = { tests: TestLine[]; total: number; required: string[]; directory: string };

/** Says which tests did not run, if any. An output that does not list every test that passed cannot show that. */
export function findLostTests({ tests, total, required, directory }: Comparison): string | undefined {
  const passed = tests.filter((test) => test.passed);
  const [names, before] = [new Set(passed.map(({ name }) => name)), new Set(required)];
  const lost = passed.length < total ? [] : required.filter((name) => !names.has(name) && !FILE.test(name));
  if (lost.length > 0) return `did not run and pass ${count(lost.length, "test")} that ran at the start: ${some(lost)}`;
  // node:test reports a file that exits with 0 before its first result as one test that passed.
  const exited = passed.flatMap(({ name, file }) => {
    const source = file && !before.has(name) ? (readText(resolve(directory, file)) ?? "") : "";
    return file && source.includes("node:test") && /^(test|it|describe|suite)\(/m.test(source) ? file : [];
  });
  return exited.length > 0 ? `exited before it ran the tests in ${some(exited)}` : undefined;
}
