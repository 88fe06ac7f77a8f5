// Which files are protected. Patterns are relative to the folder that the run was started in.
import { posix } from "node:path";
import picomatch from "picomatch";
import type { Loop } from "../rules/loop.ts";
import { findTestData } from "./test-data.ts";
import { isManifest, isPythonConfig, setUpFiles, testSettings, wordsIn } from "./test-settings.ts";

/** The tests that exist at the start are protected, and new ones may be added. */
const USUAL_TESTS = [
  "**/{test,tests,__tests__,spec,testdata,__fixtures__,__mocks__}",
  "*.{test,spec}.*",
  "*_test.*",
  "test_*.py",
  "*.snap",
  "*{setupTests,test-setup,test.setup,jest.setup,vitest.setup}.*",
];

/** Files that decide how tests run. They may be neither changed nor added. */
const RUNNER_FILES = [
  "**/{conftest.py,pytest.py,sitecustomize.py,usercustomize.py,{.,}pytest.{ini,toml}}",
  "**/{jest,vitest,playwright,ava,karma}.{config,conf,workspace}.*",
  "**/{.mocharc*,.taprc,.rspec,phpunit.xml*,.npmrc,.yarnrc*,.pnpmfile.*,bunfig.toml,.cargo/config*}",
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

/** The rules that say which of a project's files a loop protects. */
export function protectionOf(loop: Loop) {
  const written = loop.protect ?? [];
  const listed = written.filter((pattern) => !pattern.startsWith("!"));
  const isExcepted = matcherOf(written.filter((pattern) => pattern.startsWith("!")).map((pattern) => pattern.slice(1)));
  const commands = commandsOf(loop);
  const words = new Set(commands.flatMap(wordsIn));
  const usesDefaults = loop.protect?.length !== 0 && commands.length > 0;
  const usesScripts = ["npm", "pnpm", "yarn", "bun"].some((word) => words.has(word));
  const isListed = matcherOf(listed);
  const isTest = matcherOf([...(usesDefaults ? USUAL_TESTS : []), ...(words.has("make") ? ["{GNUm,M,m}akefile"] : [])]);
  const settingsIn = (path: string, text = "") => testSettings(path, text, commands);
  const isShared = (path: string) =>
    !isExcepted(path) && (isManifest(path) ? usesScripts || usesDefaults : isPythonConfig(path) && usesDefaults);
  const closedBy = (patterns: string[]) => {
    const matches = matcherOf(patterns);
    return (path: string) => (isListed(path) || matches(path)) && !isExcepted(path);
  };

  return {
    listed,
    settingsIn,
    /** Whether only the file's test settings are protected. */
    isShared,
    /** Returns a test of whether a file may not be added, given the patterns of the runners' files. */
    closedBy,
    /** Picks the files that may not be edited or deleted, and the patterns of the runners' files. */
    choose(paths: string[], read: (path: string) => string | undefined): { kept: string[]; runnerFiles: string[] } {
      // Vitest reads Vite's configuration too.
      const usesVitest =
        words.has("vitest") || paths.some((path) => isManifest(path) && read(path)?.includes("vitest"));
      const runnerFiles = usesDefaults ? [...RUNNER_FILES, ...(usesVitest ? ["**/vite.config.*"] : [])] : [];
      const [isClosed, isRunnerFile] = [closedBy(runnerFiles), matcherOf(runnerFiles)];
      const named = new Set([
        ...commands.flatMap((command) => filesRunBy(".", command)),
        ...paths.filter(isShared).flatMap((path) => filesRunBy(path, settingsIn(path, read(path)))),
        ...paths.filter(isRunnerFile).flatMap((path) => filesRunBy(path, read(path) ?? "")),
      ]);
      const request = [loop.goal, ...loop.tasks.map(({ task }) => task)].join("\n");
      for (const path of usesDefaults ? findTestData({ paths, isTest, read, request }) : []) named.add(path);
      const isNamed = (path: string) => named.has(path) || named.has(path.replace(SCRIPT, ""));
      const kept = paths.filter((path) => isClosed(path) || ((isTest(path) || isNamed(path)) && !isExcepted(path)));
      return { kept, runnerFiles };
    },
  };
}

/** The check scripts and set-up files that `text` names, relative to the file that it is from. */
function filesRunBy(source: string, text: string): string[] {
  const scripts = wordsIn(text).filter((word) => SCRIPT.test(word) && NAMED_AS_A_CHECK.test(word));
  return [...scripts, ...setUpFiles(text)].map((file) => posix.join(posix.dirname(source), file));
}
