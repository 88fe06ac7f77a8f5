import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { toFailure } from "@toolrail/error-shape";
import { openDatabase } from "@toolrail/sqlite";
import { git, tempFolder, whileReadOnly } from "@toolrail/testing";
import { expect, onTestFinished, test } from "vitest";
import { emit, plainProject } from "../test/project.ts";
import { openBench, openLoops, readLoopFile } from "./index.ts";

function inJournal(folder, sql) {
  openDatabase(join(folder, "journal.db"), { migrations: [""] })
    .exec(sql)
    .close();
}

/**
 * A repository and a run of it that halted after one iteration, as `version` left them, with `/ROOT` for their folder.
 * Its next iteration will edit the test and delete .gitignore, and the one after will meet the goal.
 */
function haltedRun(version = 1) {
  const root = tempFolder();
  const folder = join(root, "loops");
  execFileSync("tar", ["-xzof", join(import.meta.dirname, `../fixtures/halted-run-${version}.tar.gz`), "-C", root]);
  inJournal(folder, `UPDATE events SET event = replace(event, '/ROOT', '${root}')`);
  const loops = openLoops({ folder });
  onTestFinished(loops.close);
  const [{ run_id, branch }] = loops.list();
  for (const name of ["repository/objects/info/alternates", "repository/worktrees/run/gitdir", "worktree/.git"]) {
    const file = join(folder, run_id, name);
    writeFileSync(file, readFileSync(file, "utf8").replace("/ROOT", root));
  }
  return { loops, folder, run_id, files: () => git(join(root, "project"), "ls-tree", "-r", "--name-only", branch) };
}

test.each([1, 2])(
  "a saved run of version %i goes on with its spending, notes, protected files and copies",
  async (version) => {
    const { loops, run_id, files } = haltedRun(version);
    const { data } = await (await loops.resume(run_id, { caps: { iterations: 3 } })).result;
    expect(data).toMatchObject({ outcome: "succeeded", iterations: 3, cost: { tokens: 300 } });
    const { state, events } = loops.show(run_id);
    expect(events.filter(({ type }) => type === "prepared")).toHaveLength(1);
    expect([state.notes, state.drift.files]).toEqual([expect.stringMatching(/^note 1.*note 3$/s), ["test/a.sh"]]);
    expect(files().split("\n")).toEqual(["1", "2", "3", "loop.yaml", "test/a.sh"]);
  },
);

test("a run of a later version is listed, and otherwise refused and left as it is", async () => {
  const { loops, folder, run_id } = haltedRun();
  const { state, events } = loops.show(run_id);
  inJournal(folder, "UPDATE events SET event = json_set(event, '$.run.version', 99) WHERE position = 0");
  const uses = ["show", "resume", "approve", "stop", "remove"].map((name) => () => loops[name](run_id));
  for (const use of [...uses, () => openBench({ ...state.run, version: 99 }, { folder })]) {
    expect((await Promise.resolve().then(use).catch(toFailure)).error.code).toBe("DATA_TOO_NEW");
  }
  expect(loops.list()).toHaveLength(1);
  inJournal(folder, "UPDATE events SET event = json_remove(event, '$.run.version') WHERE position = 0");
  expect(loops.show(run_id).events).toEqual(events);
});

test("with no room for a log or a report, an attempt is still charged, and the run says how to go on", async () => {
  const it = plainProject({ agent: `touch done; ${emit({ type: "toolrail.usage", tokens: 70 })}` });
  const report = (id) => join(it.folder, id, "report.md");
  const onEvent = ({ type }, { id }) => {
    if (type !== "started") return;
    writeFileSync(join(it.folder, id, "logs"), "");
    mkdirSync(report(id));
  };
  const { error } = await it.run({ onEvent }).catch(toFailure);
  expect(error.next_step).toContain(`toolrail loop resume ${error.run_id}`);
  rmSync(report(error.run_id), { recursive: true });
  const result = await it.resume({ data: error });
  expect(result.data).toMatchObject({ outcome: "succeeded", iterations: 1, cost: { tokens: 70 } });
  expect(it.report(result)).toContain("The goal is met.");
});

test("a read-only folder is named, and no run starts", async () => {
  const it = plainProject({ agent: "touch done" });
  const loop = await readLoopFile(join(it.directory, "loop.json"));
  const start = () => it.loops.start(loop, { directory: it.folder }).catch(toFailure);
  expect((await whileReadOnly(it.folder, start)).error).toMatchObject({
    code: "STORAGE_UNAVAILABLE",
    message: expect.stringMatching(`^${it.folder}.*permission is denied`),
  });
  expect(it.loops.list()).toEqual([]);
});
