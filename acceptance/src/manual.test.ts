// Checks the manual against the product: its links, its error codes, and the commands that its prose names.
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { cliIn, tempFolder } from "@toolrail/testing";
import GithubSlugger from "github-slugger";
import { expect, test } from "vitest";
import { readTokens } from "./markdown.ts";
import { filesMatching, ROOT } from "./workspace.ts";

const PAGES = filesMatching("*.md", ":!:.changeset", ":!:*CHANGELOG.md");
const read = (file) => readFileSync(join(ROOT, file), "utf8");
const tokens = (page, ...types) => readTokens(join(ROOT, page)).filter(({ type }) => types.includes(type));
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

test("every link leads to a file, and to a heading in it", () => {
  const anchorsOf = (page) => {
    const slugger = new GithubSlugger();
    return tokens(page, "heading").map(({ text }) => slugger.slug(text));
  };
  const broken = PAGES.flatMap((page) =>
    tokens(page, "link", "image").flatMap(({ href }) => {
      if (URL.canParse(href)) return [];
      const [path, anchor] = href.split("#");
      const target = path ? join(dirname(page), path) : page;
      const headings = () => anchorsOf(target.endsWith(".md") ? target : join(target, "README.md"));
      const isSound = existsSync(join(ROOT, target)) && (!anchor || headings().includes(anchor));
      return isSound ? [] : `${page}: ${href}`;
    }),
  );
  expect(broken).toEqual([]);
});

test("the README lists every page", () => {
  const linked = tokens("README.md", "link").map(({ href }) => href);
  expect(filesMatching("docs/*.md").filter((page) => !linked.includes(page))).toEqual([]);
});

test("the error codes in the manual are those in the source", () => {
  const union = "packages/error-shape/src/codes.ts";
  const source = filesMatching(
    "packages/*/src/*.ts",
    "apps/*/src/*.ts",
    ":!:*.test.ts",
    ":!:*contract.ts",
    `:!:${union}`,
  )
    .map(read)
    .join();
  const rows = matches(read("docs/errors.md"), /^\| (`.*?) \|/gm).join();
  const documented = matches(rows, /`(\w+)`/g);
  const raised = matches(source, /\b(?:ToolrailError|failure|refuse)\(\s*(?:\w+,\s*)*"([A-Z][A-Z_]+)"/g);

  expect(matches(read(union), /"([A-Z_]+)"/g).sort()).toEqual([...documented].sort());
  expect(raised.length).toBeGreaterThan(100);
  expect([...new Set(raised)].filter((code) => !documented.includes(code))).toEqual([]);
  // A run's outcome, in capitals, is its code.
  expect(documented.filter((code) => !new RegExp(`"(${code}|${code.toLowerCase()})"`).test(source))).toEqual([]);
});

test("the commands and options in the manual are those of the CLI", async () => {
  const options = await optionsByCommand(cliIn(tempFolder()));
  const commands = Object.keys(options).sort((a, b) => b.length - a.length);
  const spans = PAGES.flatMap((page) => tokens(page, "codespan").map(({ text }) => ({ page, text })));

  const wrong = spans.flatMap(({ page, text }) => {
    const line = `${text.replace(/^toolrail /, "").replace(/ -- .*/, "")} `;
    const command = commands.find((name) => name && line.startsWith(`${name} `));
    if (!command) return /^toolrail [a-z]/.test(text) ? `${page}: ${text}` : [];
    const known = [...options[command], ...options[""]];
    return matches(line, /(--[a-z-]+)/g).every((option) => known.includes(option)) ? [] : `${page}: ${text}`;
  });
  expect(wrong).toEqual([]);

  const manual = PAGES.map(read).join();
  const unmentioned = commands.flatMap((command) =>
    [command, ...options[command]].filter((word) => word !== "--help" && !manual.includes(word)),
  );
  expect(unmentioned).toEqual([]);
});

async function optionsByCommand(toolrail, words = []) {
  const { stdout } = await toolrail(...words, "--help");
  const below = matches(stdout, /^ {2}(?!help )([a-z][a-z-]*)(?: [[<]\S+)* {2,}\S/gm);
  // Arguments are listed in the same form as commands.
  const children = /^Usage: .*\[command\]/.test(stdout) ? below : [];
  const found = await Promise.all(children.map((name) => optionsByCommand(toolrail, [...words, name])));
  return Object.assign({ [words.join(" ")]: matches(stdout, /^ {2}(?:-\w, )?(--[a-z-]+)/gm) }, ...found);
}

test("the npm scripts in the manual exist", () => {
  const scripts = filesMatching("package.json", "*/package.json").flatMap((file) =>
    Object.keys(JSON.parse(read(file)).scripts ?? {}),
  );
  const named = PAGES.flatMap((page) => matches(read(page), /\bnpm run (?:-s )?(?:bench (?=[a-z]))?([a-z:-]+)/g));
  expect(named.filter((name) => !scripts.includes(name))).toEqual([]);
});
