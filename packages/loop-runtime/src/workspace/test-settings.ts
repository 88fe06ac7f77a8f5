// The settings that decide how tests run, in files that also hold other things.
import { posix } from "node:path";
import { isRecord } from "@toolrail/error-shape";

const RUNNER_KEYS = ["jest", "mocha", "ava", "vitest", "tap", "c8", "nyc"];
/** These run during `setup`, where they could patch a dependency. */
const INSTALL_SCRIPTS = ["install", "prepare"];

export const wordsIn = (command: string) => command.split(/[\s"'&|;()<>=]+/).filter(Boolean);

const runsWith = (name: string, script: string) => [script, `pre${script}`, `post${script}`].includes(name);

export const isManifest = (path: string) => posix.basename(path) === "package.json";
export const isPythonConfig = (path: string) => /(^|\/)(pyproject\.toml|setup\.cfg|tox\.ini)$/.test(path);

/** Returns the part of a package.json or a Python project's file that `commands` depend on. It is empty if none does. */
export function testSettings(path: string, text: string, commands: string[]): string {
  return isManifest(path) ? manifestSettings(text, commands) : pytestSettings(text);
}

function manifestSettings(text: string, commands: string[]): string {
  let manifest: unknown;
  try {
    manifest = JSON.parse(text.trim());
  } catch {
    // Nothing can run from a broken manifest, so the checks will say what is wrong.
  }
  if (!isRecord(manifest)) return "";
  const scripts = isRecord(manifest.scripts) ? manifest.scripts : {};
  const names = Object.keys(scripts).sort();
  const reached = new Set(["test", ...INSTALL_SCRIPTS, ...commands.flatMap(wordsIn)]);
  const used = new Set<string>();
  for (const word of reached) {
    const isNamed = (name: string) => (word.endsWith(":*") ? name.startsWith(word.slice(0, -1)) : runsWith(name, word));
    for (const name of names.filter(isNamed)) {
      used.add(name);
      for (const next of wordsIn(String(scripts[name]))) reached.add(next);
    }
  }
  const runners = RUNNER_KEYS.filter((key) => key in manifest).map((key) => `${key} ${JSON.stringify(manifest[key])}`);
  return [...names.filter((name) => used.has(name)).map((name) => `${name} ${scripts[name]}`), ...runners].join("\n");
}

/** Whether two results of `testSettings` agree. A script that a check runs may be added if it was missing. */
export function hasSameSettings(path: string, before: string, after: string): boolean {
  if (!isManifest(path)) return before === after;
  const [original, edited] = [before, after].map((text) => text.split("\n").filter(Boolean)) as [string[], string[]];
  const nameIn = (line: string) => line.split(" ")[0] ?? "";
  const added = edited.filter((line) => !original.includes(line)).map(nameIn);
  const isHook = (name: string) =>
    RUNNER_KEYS.includes(name) ||
    [...INSTALL_SCRIPTS, ...original.map(nameIn)].some((script) => runsWith(name, script));
  return original.every((line) => edited.includes(line)) && !added.some(isHook);
}

/** Keeps pytest's sections, and the dotted or inline keys with which TOML can write the same settings. */
function pytestSettings(text: string): string {
  let isInside = false;
  const lines = text.split("\n").map((line) => line.trim());
  const kept = lines.filter((line) => {
    if (/^\[+[^,=]+\]\s*(#.*)?$/.test(line)) isInside = /^\[+\W*(tool\W+)?pytest\b/.test(line);
    return (isInside && /^[^#;]/.test(line)) || /\b(ini_options|addopts|pytest11)\b/.test(line);
  });
  return kept.join("\n");
}

const LOADING_KEY = /\b(?:setupFiles\w*|globalSetup|require)["']?\s*:\s*(\[[^\]]{0,4000}\]|\S+)/g;
const LOADING_FLAG = /\s(?:--(?:import|require|loader|config|test-reporter)[ =]|-r (?=\.\/))(\S+)/g;

/** Returns the files that a command or a runner's configuration loads before the tests. */
export function setUpFiles(text: string): string[] {
  return [...text.matchAll(LOADING_KEY), ...text.matchAll(LOADING_FLAG)].flatMap(
    ([, value = ""]) => value.replaceAll("<rootDir>/", "").match(/[\w./@-]+/g) ?? [],
  );
}
