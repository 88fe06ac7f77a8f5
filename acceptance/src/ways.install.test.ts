import { copyFileSync, mkdirSync, mkdtempSync } from "node:fs";
import { dirname, join } from "node:path";
import { commitAll } from "@toolrail/testing";
import { execa } from "execa";
import { afterAll, beforeAll, describe, test } from "vitest";
import { newMachine } from "./machine.ts";
import { doMainJob } from "./main-job.ts";
import { stageRelease } from "./release.ts";
import { filesMatching, ROOT } from "./workspace.ts";

let release;
let gitUrl;
beforeAll(async () => {
  release = await stageRelease();
  // A repository of the files as they stand, so that uncommitted work is tested too.
  const copy = mkdtempSync(join(release.folder, "repository-"));
  for (const file of filesMatching()) {
    mkdirSync(dirname(join(copy, file)), { recursive: true });
    copyFileSync(join(ROOT, file), join(copy, file));
  }
  gitUrl = `git+file://${commitAll(copy)}`;
});
afterAll(() => release?.remove());

// npm 12 blocks install scripts and git URLs unless it is told otherwise.
describe.for([
  { major: 20, npm: "" },
  { major: 24, npm: "" },
  { major: 24, npm: "npm@12" },
])("on Node $major $npm", { timeout: 900_000 }, ({ major, npm }) => {
  let node;
  beforeAll(async () => {
    const prefix = join(mkdtempSync(join(release.folder, "node-")), "prefix");
    await execa`micromamba create --yes --prefix ${prefix} --override-channels --channel conda-forge nodejs=${major}`;
    node = join(prefix, "bin/node");
    if (npm) await newMachine(release, node).npm("install", "--global", "--prefix", prefix, npm);
  }, 600_000);

  test("the CLI does its main job from its tarball", async () => {
    const user = newMachine(release, node);
    await user.npm("install", "--global", release.tarballOf("toolrail"));
    await doMainJob(user);
  });

  test("the CLI does its main job from a clone, after npm start and npm link", async () => {
    const user = newMachine(release, node);
    await user.installing`git clone ${gitUrl.replace("git+", "")} toolrail`;
    const inClone = user.installing({ cwd: join(user.project, "toolrail") });
    await inClone`npm start`;
    await inClone`npm link`;
    await doMainJob(user);
  });

  test.for([[], ["--global", "--install-links"]])("the CLI does its main job from a git URL %s", async (flags) => {
    const user = newMachine(release, node);
    await user.npm("install", ...flags, ...(npm ? ["--allow-git=root"] : []), gitUrl);
    await doMainJob(user);
  });
});
