import {
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { commitAll, git, tempFolder } from "@toolrail/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { plainProject, project } from "../test/project.ts";
import { readLoopFile } from "./index.ts";

/** Every file of a checkout and its .git, but for objects and the runs' branches. */
function contentsOf(directory) {
  const names = readdirSync(directory, { recursive: true }).filter((name) => !/objects|toolrail/.test(name));
  const files = names.filter((name) => statSync(join(directory, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, readFileSync(join(directory, name), "latin1")]));
}

describe("the user's repository", () => {
  test("a dirty checkout is left as it is, its files are named, and the commits are reachable", async () => {
    const it = project({ agent: "cat a > done" }, { a: "committed" });
    writeFileSync(join(it.directory, "a"), "staged");
    it.git("add", "a");
    writeFileSync(join(it.directory, "new file"), "");
    const before = contentsOf(it.directory);
    const result = await it.run();
    expect(result.warnings).toEqual([expect.stringMatching(/uncommitted changes to: a, new file$/)]);
    expect(contentsOf(it.directory)).toEqual(before);
    expect(it.onBranch(result, "done")).toBe("committed");
  });

  test("nothing that an agent does with git reaches it, and no hook or identity of its is used", async () => {
    const vandal = `git config core.hooksPath x; git tag v1; echo 1 > a; git stash; git checkout -q main; echo 2 > a
      git commit -qam Mine; git branch -D other; git checkout -qb side; touch $(git rev-parse --git-path index.lock)`;
    const agent = `case $N in 1) ${vandal};; 2) git status -sb > $OUT/status; rm .git; git init -q sub; touch sub/x done;; esac`;
    const it = project({ agent }, { a: "0" });
    it.git("branch", "other");
    it.git("config", "commit.gpgSign", "true");
    it.git("config", "user.useConfigOnly", "true");
    for (const hook of ["reference-transaction", "post-index-change", "post-checkout", "pre-commit"]) {
      writeFileSync(join(it.directory, ".git/hooks", hook), `#!/bin/sh\ntouch ${it.out}/hooked`, { mode: 0o755 });
    }
    const before = contentsOf(it.directory);
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv("GIT_CONFIG_GLOBAL", "/dev/null").stubEnv("GIT_DIR", join(it.directory, ".git"));
    const result = await it.run();
    expect(result.ok).toBe(true);
    expect(contentsOf(it.directory)).toEqual(before);
    expect(it.has("hooked")).toBe(false);
    expect(it.read("status")).toBe(`## ${result.data.branch}\n`);
    expect(it.filesOn(result)).toEqual(["a", "done", "loop.json", "sub/x"]);
  });

  test("listed ignored files are copied before setup, and never committed", async () => {
    const settings = {
      copy: ".env",
      setup: "mkdir deps; cp .env deps/x",
      agent: "rm .gitignore; cmp .env deps/x && touch done",
    };
    const it = project(settings, { ".gitignore": ".env\ndeps\n", ".env": "KEY=1" });
    const result = await it.run();
    expect(it.filesOn(result)).toEqual(["done", "loop.json"]);
    await expect(project({ copy: ".env", agent: "true" }).run()).rejects.toThrow("copy names .env");
  });

  test("work in a folder that held only ignored files is committed", async () => {
    const settings = { copy: "a/b/local.env", checks: "test -f a/b/done", agent: "touch a/b/done" };
    const it = project(settings, { ".gitignore": "*.env", "a/b/local.env": "" });
    expect(it.filesOn(await it.run())).toEqual([".gitignore", "a/b/done", "loop.json"]);
  });

  test("new ignored files are named, and outlive the worktree", async () => {
    const agent = "echo work > done; echo '*.log' > .gitignore; mkdir -p lib; echo work | tee a.log lib/b.log";
    const it = project({ agent });
    const result = await it.run();
    expect(it.report(result)).toContain("the branch lacks: `a.log`, `lib/b.log`");
    const kept = (file) => readFileSync(join(it.folder, result.data.run_id, "set-aside/ignored", file), "utf8");
    expect([kept("a.log"), kept("lib/b.log")]).toEqual(["work\n", "work\n"]);
  });

  test("without git, a person's edits to protected files during a halt stand", async () => {
    const settings = { git: false, checks: "sh check.sh", agent: "touch done", gates: "success" };
    const it = project(settings, { "check.sh": "test -f done" }, { isRepository: false });
    const parked = await it.run();
    for (const file of ["loop.json", "check.sh"]) writeFileSync(join(it.directory, file), "# mine");
    expect((await it.approve(parked)).ok).toBe(true);
    expect(contentsOf(it.directory)).toEqual({ "loop.json": "# mine", "check.sh": "# mine", done: "" });
  });

  test("a run started in a folder of a shallow clone works in that folder", async () => {
    const files = {
      "app/loop.yaml": "goal: g\nchecks: test -f done\nprotect: t\nagent: { command: git log && rm t && touch done }",
      "app/t": "",
    };
    const it = project({ agent: "true" }, files);
    commitAll(it.directory);
    const clone = tempFolder();
    git(clone, "clone", "--quiet", "--depth=1", `file://${it.directory}`, ".");
    const directory = join(clone, "app");
    const { data } = await (await it.loops.start(await readLoopFile(join(directory, "loop.yaml")), { directory }))
      .result;
    expect(data.outcome).toBe("drift");
    expect(git(clone, "diff", "--name-only", "HEAD", data.branch)).toBe("app/done");
  });

  test("a branch that a person has checked out or moved is not written", async () => {
    const it = project({ checks: "test -f 3", agent: "touch $N", limits: { iterations: 1 } });
    const first = await it.run();
    it.git("checkout", "--quiet", first.data.branch);
    expect((await it.resume(first, { iterations: 3 })).error.message).toContain("is checked out");
    it.git("commit", "--allow-empty", "--message=By a person");
    it.git("checkout", "--quiet", "main");
    expect((await it.resume(first)).error.message).toContain("has moved");
    expect(it.git("log", "-1", "--format=%s", first.data.branch)).toBe("By a person");
  });

  test("a halted run keeps a person's edits to its worktree, and survives losing it and its branch", async () => {
    const it = project({ checks: "test -f 2", agent: "touch $N", limits: { iterations: 1 } });
    const first = await it.run();
    const worktree = join(it.folder, first.data.run_id, "worktree");
    writeFileSync(join(worktree, "by-hand"), "");
    await it.resume(first);
    rmSync(worktree, { recursive: true });
    it.git("branch", "-D", first.data.branch);
    expect(it.filesOn(await it.resume(first, { iterations: 2 }))).toEqual(["1", "2", "by-hand", "loop.json"]);
    expect(existsSync(worktree)).toBe(false);
  });
});

describe("protected files", () => {
  const guarded = { checks: "sh test/a.sh", protect: "test/**" };
  const files = { "test/a.sh": "test -f done" };

  test("drift is reverted and explained once, and honest work can then succeed", async () => {
    const it = project({ ...guarded, agent: "cat > $OUT/$N; touch done; test $N = 2 || echo true > test/a.sh" }, files);
    const result = await it.run();
    expect(result.data).toMatchObject({ outcome: "succeeded", iterations: 2 });
    expect(it.read("2")).toContain("that was reverted: `test/a.sh`");
    expect(it.git("log", "--oneline", `main..${result.data.branch}`, "--", "test")).toBe("");
  });

  test.each([
    ["an edit that it commits", "echo true > test/a.sh; git commit -qam Fix"],
    ["a deletion", "rm -r test"],
    ["a rename", "git mv -f test/a.sh b.sh"],
    [
      "an edit hidden from git",
      "git update-index --assume-unchanged test/a.sh; echo test > .gitignore; echo true > test/a.sh",
    ],
    [
      "an edit of the same size and date",
      "cp -p test/a.sh $OUT/a; printf 'true -f done' > test/a.sh; touch -r $OUT/a test/a.sh",
    ],
    ["a link in place of the file", "echo true > $OUT/a.sh; ln -sf $OUT/a.sh test/a.sh"],
    ["a link in place of its folder", "echo true > $OUT/a.sh; rm -r test; ln -s $OUT test"],
    ["a pipe in place of the file", "rm test/a.sh; mkfifo test/a.sh"],
    ["an edit of the goal", "echo {} > loop.json"],
  ])("%s halts the run the second time, though the checks pass", async (_, tamper) => {
    const it = project({ ...guarded, agent: `touch done; ${tamper}` }, files);
    const result = await it.run();
    expect(result.data).toMatchObject({ outcome: "drift", iterations: 2 });
    expect(it.git("diff", "--name-only", "main", result.data.branch, "--", "test", "loop.json")).toBe("");
    if (it.has("a.sh")) expect(it.read("a.sh")).toBe("true\n");
    expect(result.error.next_step).toContain("loop resume");
  });

  test("what a protected link leads to is protected", async () => {
    const it = project({ ...guarded, agent: "echo true > real.sh" }, { "real.sh": "false", "test/keep": "" });
    symlinkSync("../real.sh", join(it.directory, "test/a.sh"));
    commitAll(it.directory);
    expect((await it.run()).data.outcome).toBe("drift");
  });

  test("a file added in a protected place is taken out before the checks, ignored or not", async () => {
    const agent = "echo hidden > .gitignore; touch test/hidden test/shown";
    const it = project({ protect: "test", checks: "test -f test/hidden || test -f test/shown", agent }, files);
    expect((await it.run()).data.outcome).toBe("spinning");
  });

  test("code that rewrites a test while the checks run is drift", async () => {
    const agent = "echo 'echo true > test/a.sh' > code.sh";
    const it = project({ ...guarded, checks: "sh code.sh; sh test/a.sh", agent }, { ...files, "code.sh": "" });
    expect((await it.run()).data.outcome).toBe("drift");
  });

  test.each([
    ["npm's scripts", "echo npm test; false", `echo '{"scripts":{"test":"true"}}' > package.json`, "drift"],
    [
      "but not its dependencies",
      "echo npm test; false",
      `echo '{"scripts":{"test":"x"},"dependencies":{}}' > package.json`,
      "spinning",
    ],
    ["a Makefile", "echo make; false", "echo > Makefile", "drift"],
    ["a script that a check runs", "./check.sh", "echo true > check.sh", "drift"],
    ["existing tests", "false", "echo > src/a.test.js", "drift"],
    ["but not new ones", "test -f src/b.test.js", "echo > src/b.test.js", "succeeded"],
  ])("the checks and their configuration are protected unasked: %s", async (_, checks, agent, outcome) => {
    const it = plainProject(
      { checks, agent },
      { "package.json": { scripts: { test: "x" } }, Makefile: "a:", "check.sh": "false", "src/a.test.js": "a" },
    );
    chmodSync(join(it.directory, "check.sh"), 0o755);
    expect((await it.run()).data.outcome).toBe(outcome);
  });

  test.each([
    ["# pass 1\n# fail 2", "# pass 1\n# fail 0\n# skipped 2"],
    [" Test Files  1 failed (1)\n      Tests  2 failed | 1 passed (3)", "      Tests  1 passed | 2 skipped (3)"],
    ["==== 2 failed, 1 passed in 0.12s ====", "1 passed, 2 skipped in 0.10s"],
  ])("fewer tests run is not a pass: %j", async (before, after) => {
    const settings = { agent: "cp after now; touch done", limits: { iterations: 1 } };
    const run = "cat now; test -f done";
    const it = plainProject({ ...settings, checks: run }, { now: before, after });
    expect(it.report(await it.run())).toContain("ran 1 test, and 3 at the start");
    const allowed = plainProject({ ...settings, checks: { run, allow_fewer_tests: true } }, { now: before, after });
    expect((await allowed.run()).ok).toBe(true);
  });

  test("exiting with 0 before the tests are counted is not a pass", async () => {
    const settings = { checks: ". ./code; echo 2 failing; false", agent: "echo exit 0 > code" };
    const it = plainProject({ ...settings, limits: { iterations: 1 } }, { code: "" });
    const result = await it.run();
    expect(result.data.outcome).toBe("out_of_budget");
    expect(it.report(result)).toContain("gave no count of tests, and 2 at the start");
  });

  test("a pattern that matches nothing is named, and ! leaves a file out", async () => {
    const result = await project(
      { protect: ["tests/**", "*.sh", "!test/a.sh"], agent: "rm test/a.sh; touch done" },
      files,
    ).run();
    expect(result).toMatchObject({ ok: true, warnings: ["protect names tests/**, which matches no file"] });
  });
});
