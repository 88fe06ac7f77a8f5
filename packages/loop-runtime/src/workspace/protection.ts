// Which files are protected. Patterns are relative to the folder that the run was started in.
import { posix } from "node:path";
import picomatch from "picomatch";
import type { Loop } from "../rules/loop.ts";

/** With no `protect`, the tests that exist at the start are protected, and new ones may be added. */
const USUAL_TESTS = [
  "**/{test,tests,__tests__,spec}",
  "*.{test,spec}.*",
  "*_test.*",
  "test_*.py",
  "**/{conftest.py,pytest.ini,.mocharc*}",
  "**/{jest,vitest,playwright}.config.*",
];

const SCRIPT = /\.([cm]?[jt]s|sh|py|rb)$/;
const NAMED_AS_A_CHECK = /(^|[/._-])(tests?|specs?|checks?|verify|lint)[/._-]/i;

/** A pattern also matches what is under it; one with a `*` and no `/` matches in every folder. */
export function matcherOf(patterns: string[]): (path: string) => boolean {
  const globs = patterns.flatMap((written) => {
    const pattern = posix.normalize(written).replace(/\/$/, "").replace(/^\.$/, "**");
    const placed = pattern.includes("*") && !written.includes("/") ? `**/${pattern}` : pattern;
    return [placed, `${placed}/**`];
  });
  // Without the flag, a name with a line break in it would match no `*`.
  const matches = picomatch(globs, { dot: true, flags: "s" });
  return (path) => matches(path.replace(/\/$/, ""));
}

export const commandsOf = (loop: Loop): string[] =>
  [loop, ...loop.tasks].flatMap(({ checks }) => checks.flatMap((check) => ("run" in check ? [check.run] : [])));

export function protectionOf(loop: Loop) {
  const written = loop.protect ?? [];
  const listed = written.filter((pattern) => !pattern.startsWith("!"));
  const isExcepted = matcherOf(written.filter((pattern) => pattern.startsWith("!")).map((pattern) => pattern.slice(1)));
  const words = new Set(commandsOf(loop).flatMap((command) => command.split(/[\s"'&|;()<>=]+/)));
  const scripts = [...words].filter((word) => SCRIPT.test(word) && NAMED_AS_A_CHECK.test(word));
  const makefiles = words.has("make") ? ["{GNUm,M,m}akefile"] : [];
  const usesDefault = !loop.protect || (written.length > 0 && listed.length === 0);
  const isListed = matcherOf(listed);
  const isImplied = matcherOf([...(usesDefault ? USUAL_TESTS : []), ...scripts, ...makefiles]);
  return {
    listed,
    /** Whether the file may not be edited or deleted, if it exists at the start. */
    isKept: (path: string) => (isListed(path) || isImplied(path)) && !isExcepted(path),
    /** Whether a file may not be added at this path. */
    isClosed: (path: string) => isListed(path) && !isExcepted(path),
    /** Whether a check's meaning depends on the scripts in package.json. */
    keepsScripts: ["npm", "pnpm", "yarn", "bun"].some((word) => words.has(word)) && !isExcepted("package.json"),
  };
}

/** Whether every script of a package.json is as it was, with no new hook before or after it. */
export function hasSameScripts(original: string, current: string): boolean {
  try {
    const [before, after] = [original, current].map((text) => JSON.parse(text.trim()).scripts ?? {});
    const names = Object.keys(before).flatMap((name) => [name, `pre${name}`, `post${name}`]);
    return names.every((name) => before[name] === after[name]);
  } catch {
    return false;
  }
}
