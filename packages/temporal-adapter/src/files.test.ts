import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { newRun, openBench, performStep, readLoopFile } from "@toolrail/loop-runtime";
import { advance, stateOf } from "@toolrail/loop-runtime/decide";
import { gitIn } from "@toolrail/loop-runtime/engine";
import { git, tempFolder } from "@toolrail/testing";
import { expect, onTestFinished, test } from "vitest";
import { project } from "../test/project.ts";
import { workerFiles } from "./files.ts";
import { gitRemote } from "./remote.ts";

async function published(configure = (_directory) => {}) {
  const [{ file, directory, remote }, host] = [project({ agent: "true" }), { folder: tempFolder() }];
  configure(directory);
  const run = await newRun(await readLoopFile(file), host, { directory });
  await gitRemote(gitIn(run.origin.git_dir), remote, run).publish(run.origin.base);
  return { run, host, remote };
}

test("work that was committed but never reached the remote is not there for the checks to pass on", async () => {
  const { run, host, remote } = await published();
  run.origin.git_dir = join(host.folder, run.id, "clone.git");
  const context = await openBench(run, host);
  onTestFinished(context.close);
  const options = { signal: new AbortController().signal, onProgress() {} };
  const filesAt = (state) => workerFiles(context, { state, first: state.snapshot, route: { remote } }, options);
  const started = stateOf([{ type: "started", run, at: 0, ms: 0 }]);
  await filesAt(started).sync();
  const state = advance(started, await performStep(context, started, { step: "prepare" }));
  await filesAt(started).pushSnapshot(state.snapshot);

  const done = join(context.workspace.root, "done");
  writeFileSync(done, "");
  await performStep(context, state, { step: "save", unsaved: "work" });
  await filesAt({ ...state, unsaved: "work" }).sync();
  expect(existsSync(done), "kept while it can still be saved").toBe(true);
  await filesAt(state).sync();
  expect(existsSync(done), "gone once another worker has saved without it").toBe(false);
});

test("starting a run pushes none of the user's tags", async () => {
  const { remote } = await published((directory) => {
    git(directory, "config", "push.followTags", "true");
    git(directory, "-c", "user.name=A", "-c", "user.email=a@example.invalid", "tag", "-m", "Unreleased", "v1");
  });
  expect(git(remote, "tag")).toBe("");
});
