import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { tempFolder } from "@toolrail/testing";
import { execa } from "execa";
import { expect, test } from "vitest";
import { PUBLISHED } from "./release.ts";
import { filesMatching, ROOT, workspaceBin } from "./workspace.ts";

test("a minor change to one package gives every package the next minor version", async () => {
  const files = filesMatching("*package.json", "pnpm-workspace.yaml", ".changeset/config.json");
  const cwd = tempFolder({
    ...Object.fromEntries(files.map((file) => [file, readFileSync(join(ROOT, file))])),
    ".changeset/change.md": '---\n"@toolrail/sqlite": minor\n---\n\nA change.\n',
  });
  await execa(workspaceBin("changeset"), ["version"], { cwd });

  const [major, minor] = PUBLISHED[0].version.split(".").map(Number);
  const versionIn = (folder) => JSON.parse(readFileSync(join(cwd, relative(ROOT, folder), "package.json"))).version;
  expect(new Set(PUBLISHED.map(({ folder }) => versionIn(folder)))).toEqual(new Set([`${major}.${minor + 1}.0`]));
});
