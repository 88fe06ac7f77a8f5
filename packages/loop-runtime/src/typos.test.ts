import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { plainProject } from "../test/project.ts";
import { readLoopFile } from "./index.ts";

const limits = { same_failure: 2 };

test.each([
  ["gerp -q 42 answer", "command not found"],
  ["./chek.sh", "command not found"],
  ["./loop.json", "command not executable"],
])("the check %s is not put down to a weak agent", async (checks, cause) => {
  const { data } = await plainProject({ checks, agent: "touch $N", limits }).run();
  expect(data).toMatchObject({ outcome: "blocked", iterations: 2, reason: expect.stringContaining(cause) });
});

const make = "test $N = 1 || { echo true > made; chmod +x made; }; touch $N";

test.each([
  ["a script", { checks: "./made" }],
  ["a program", { checks: "PATH=$PWD made" }],
  ["a program that a later task installs", { checks: "PATH=$PWD made", tasks: "t.json" }],
])("%s may take more than one iteration to make", async (_, settings) => {
  const { data } = await plainProject({ ...settings, agent: make }, { "t.json": ["One", "Two"] }).run();
  expect(data).toMatchObject({ outcome: "succeeded", iterations: 2 });
});

test("a mistyped agent needs a new run, and resume says so once the file has changed", async () => {
  const it = plainProject({ agent: "sh agnt.sh", limits });
  const file = join(it.directory, "loop.json");
  const blocked = await it.run();
  expect(blocked.error).toMatchObject({ code: "BLOCKED", next_step: expect.stringContaining("start a new run") });
  appendFileSync(file, "\n");
  expect((await it.resume(blocked, { iterations: 2 })).warnings ?? []).toEqual(blocked.warnings ?? []);
  writeFileSync(file, readFileSync(file, "utf8").replace("agnt", "agent"));
  expect((await it.resume(blocked)).warnings.at(-1)).toMatch(/loop\.json.*changed.*start a new run/);
});

test("a run warns of a goal and a task that YAML has cut at #", async () => {
  const loop = 'goal: Fix issue #123 first\nchecks: "true"\ntasks: t.yaml\ngit: false\nagent: { command: ["true"] }';
  const { directory, loops } = plainProject({ agent: "true" }, { "loop.yaml": loop, "t.yaml": "- One\n- Close #7" });
  const { result } = await loops.start(await readLoopFile(join(directory, "loop.yaml")), { directory });
  expect((await result).warnings.slice(0, 2)).toEqual([
    expect.stringMatching(/loop\.yaml:1: .*cuts at " #"/),
    expect.stringMatching(/t\.yaml:2: .*cuts at " #"/),
  ]);
});
