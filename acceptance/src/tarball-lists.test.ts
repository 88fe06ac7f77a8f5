import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { tempFolder } from "@toolrail/testing";
import { execa } from "execa";
import { expect, test } from "vitest";
import { readBlocks } from "./markdown.ts";
import { PUBLISHED } from "./release.ts";
import { ROOT } from "./workspace.ts";

const commands = readBlocks(join(ROOT, "docs/install.md"))
  .map(({ text }) => text)
  .filter((text) => text.includes("tarballs/"));
const tarballOf = ({ name, version }) => `${name.replace("@", "").replace("/", "-")}-${version}.tgz`;

test.for(commands)("%s names every @toolrail package that it needs", async (command) => {
  const cwd = join(tempFolder(), "toolrail");
  mkdirSync(join(cwd, "tarballs"), { recursive: true });
  for (const member of PUBLISHED) writeFileSync(join(cwd, "tarballs", tarballOf(member)), "");
  const { stdout } = await execa("bash", ["-c", command.replace(/npm install( --\S+)*/, "ls")], { cwd, lines: true });
  const named = PUBLISHED.filter((member) => stdout.some((file) => basename(file) === tarballOf(member)));
  const needed = named.flatMap(({ folder }) =>
    Object.keys(JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).dependencies ?? {}),
  );
  expect(named.map(({ name }) => name)).toEqual(
    expect.arrayContaining(needed.filter((name) => name.startsWith("@toolrail/"))),
  );
});
