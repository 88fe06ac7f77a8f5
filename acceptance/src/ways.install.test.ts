import { copyFileSync, mkdirSync, mkdtempSync } from "node:fs";
import { dirname, join } from "node:path";
import { commitAll, git, serviceBinary } from "@toolrail/testing";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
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
  git(copy, "init");
  commitAll(copy);
  gitUrl = `git+file://${copy}`;
});
afterAll(() => release?.remove());

describe.for([20, 24])("on Node %i", { timeout: 900_000 }, (major) => {
  async function machine() {
    const made = newMachine(release, serviceBinary("node", `node-${major}`));
    expect((await made.run("node", ["--version"])).stdout).toMatch(`v${major}.`);
    return made;
  }

  test("the CLI does its main job from its tarball", async () => {
    const user = await machine();
    await user.npm("install", "--global", release.tarballOf("toolrail"));
    await doMainJob(user);
  });

  test("the CLI does its main job from a git URL", async () => {
    const user = await machine();
    await user.npm("install", gitUrl);
    await doMainJob(user);
  });
});
