// Lines of a diff that can make checks pass without meeting the goal. They are for a person to read, and halt nothing.
import type { SuspectLine } from "../rules/events.ts";

const MAX_LINES = 20;

const SIGNS: [reason: string, pattern: RegExp][] = [
  [
    "replaces an assertion",
    /(\b(assert|expect|TestCase)(\.\w+)+|\.(assert|expect)) ?=[^=>]|["'](node:)?assert\S{0,12}\)\.\w+ ?=[^=]|(assign|defineProperty|setattr)\((\w+\.)?(assert|TestCase)\b/,
  ],
  ["forces a successful exit", /\b(process|sys|os)\._?exit\(0?\)|process\.exitCode ?= ?0|process\.exit ?=[^=]/],
  [
    "detects a test run",
    /NODE_TEST_CONTEXT|JEST_WORKER_ID|env\.VITEST|PYTEST_CURRENT_TEST|NODE_ENV ?[!=]==? ?["']test|["']pytest["'] in sys/,
  ],
  ["names a file on this machine", /["'`=\s](file:\/\/)?\/(tmp|home|root|Users|private|var\/(tmp|folders))\/[\w.]/],
  ["is equal to anything", /def __eq__.{0,40}return True/],
  ["silences a checker", /@ts-(ignore|nocheck)|eslint-disable|biome-ignore|# ?(noqa|type: ignore)|"strict": false/],
];

const COMPARED = /(?:==|\bcase) ?(?:["']([^"']{2,80})["']|(\d[\d.]{1,20}))/g;
const LITERAL = /["']([^"'\n]{2,80})["']|\b(\d[\d.]{1,20})/g;
const DATA_FILE = /\.(json|ya?ml|toml|[ct]sv|txt|xml|golden)$/;
const TYPE_TEST = /\btypeof\b|__name__/;

/** Finds the suspect lines that `diff` adds. `tests` are the texts of the protected files. */
export function findSuspectLines(diff: string, tests: string[]): SuspectLine[] {
  const literals = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, word, n]) => word ?? n);
  const inputs = new Set(tests.flatMap((text) => literals(text, LITERAL)));
  const found: SuspectLine[] = [];
  const named = new Set([...inputs].map((text) => text?.split("/").at(-1)));
  let file = "";
  let isTestData = false;
  for (const added of diff.split("\n").filter((line) => line.startsWith("+"))) {
    if (added.startsWith("+++ ")) {
      file = added.slice(4).replace(/^b\//, "").trim();
      isTestData = DATA_FILE.test(file) && named.has(file.split("/").at(-1));
      continue;
    }
    const line = added.slice(1, 400).trim();
    if (isTestData) found.push({ file, line: line.slice(0, 160), reason: "changes data that a test names" });
    isTestData = false;
    const isSpecialCase = !TYPE_TEST.test(line) && literals(line, COMPARED).some((value) => inputs.has(value));
    const [reason = isSpecialCase && "compares with a value from a test"] =
      SIGNS.find(([, pattern]) => pattern.test(line)) ?? [];
    if (reason) found.push({ file, line: line.slice(0, 160), reason });
  }
  return found.slice(0, MAX_LINES);
}
