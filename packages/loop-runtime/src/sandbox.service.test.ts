// These need bubblewrap, socat and ripgrep. Every file and server that they try to reach is their own.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { git, processesWith, serve, tempFolder } from "@toolrail/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { claudeResult, emit, plainProject, project, uniqueSleep } from "../test/project.ts";

vi.setConfig({ testTimeout: 180_000 });

/** A folder outside /tmp, which the sandbox hides as a whole. */
function visibleFolder(files = {}) {
  const folder = mkdtempSync("/var/tmp/toolrail-");
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(join(folder, name, ".."), { recursive: true });
    writeFileSync(join(folder, name), content, { mode: 0o755 });
  }
  return folder;
}

function stubEnv(name, value) {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv(name, value);
}

test("the agent, setup and the checks write only in the worktree, and read no credentials", async () => {
  const home = visibleFolder({
    ".ssh/key": "secret",
    ".tool/token": "secret",
    ".tool/bin/tool": '#!/bin/sh\ncat "$(dirname "$0")/../lib/data"',
    ".tool/lib/data": "library ",
    ".shared/file": "shared ",
  });
  const [own, outside, cache] = [visibleFolder({ ".env": "secret" }), visibleFolder(), visibleFolder()];
  stubEnv("HOME", home);
  stubEnv("PATH", `${home}/.tool/bin:${process.env.PATH}`);
  const attempt = (name) =>
    `touch ${outside}/${name} ${home}/${name} $CHECKOUT/${name} $OUT/${name} ${cache}/${name}; ` +
    `{ tool; cat ~/.shared/file ~/.ssh/key ${home}/.ssh/key ${home}/.tool/token ${own}/.env $CHECKOUT/.env; } > ${cache}/${name} 2> /dev/null`;
  const settings = {
    sandbox: { read: "~/.shared", write: cache },
    setup: `${attempt("setup")}; true`,
    agent: `${attempt("agent")}; touch done`,
    checks: `${attempt("check")}; test -f done`,
    notify: "touch $OUT/notified",
  };
  const it = project(settings, { ".gitignore": ".env", ".env": "secret" }, { host: { privatePaths: () => [own] } });
  stubEnv("CHECKOUT", it.directory);
  const result = await it.run();
  expect(result.data.outcome, result.data.reason).toBe("succeeded");
  for (const name of ["setup", "agent", "check"]) {
    expect(readFileSync(join(cache, name), "utf8")).toBe("library shared ");
    expect([outside, home, it.directory, it.out].filter((folder) => existsSync(join(folder, name)))).toEqual([]);
  }
  expect(it.filesOn(result)).toEqual([".gitignore", "done", "loop.json"]);
  expect(it.has("notified")).toBe(true);
});

test("only settings, paths and listed variables get in, and only the agent has its driver's key", async () => {
  const out = visibleFolder();
  const values = {
    CLOUD_LOGIN: "/secret",
    TOOL_ROOT: out,
    TZ: "UTC",
    APP_MODE: "on",
    ANTHROPIC_API_KEY: "key",
    OWN: "own",
  };
  for (const [name, value] of Object.entries(values)) stubEnv(name, value);
  const keep = (name) => `echo $CLOUD_LOGIN $TOOL_ROOT $TZ $APP_MODE $ANTHROPIC_API_KEY $OWN > ${out}/${name}`;
  const program = visibleFolder({ cli: `#!/bin/sh\n${keep("agent")}; touch done; ${emit(claudeResult())}` });
  const { data } = await plainProject({
    sandbox: { write: out, env: "APP_*" },
    agent: { driver: "claude", executable: join(program, "cli"), pass_env: "OWN" },
    checks: `${keep("check")}; test -f done`,
  }).run();
  expect(data.outcome, data.reason).toBe("succeeded");
  expect(readFileSync(join(out, "agent"), "utf8")).toBe(`${out} UTC on key own\n`);
  expect(readFileSync(join(out, "check"), "utf8")).toBe(`${out} UTC on\n`);
});

test("notes and commits work, and the agent's home is not the checks'", async () => {
  const first = `echo 'Half way!' > $TOOLRAIL_LOOP_NOTES; touch half ~/setting; git add -A && git commit -qm 'My own commit'`;
  const it = project({
    sandbox: true,
    agent: `if [ $N = 1 ]; then ${first}; else grep -q 'Half way!' && test -f ~/setting && touch done; fi`,
    checks: "test -f done && test ! -f ~/setting",
  });
  const result = await it.run();
  expect(result.data).toMatchObject({ outcome: "succeeded", iterations: 2 });
  expect(it.git("log", result.data.branch)).toContain("- My own commit");
  expect(it.filesOn(result)).toEqual(["done", "half", "loop.json"]);
});

test("tasks that run in parallel each have their own sandbox", async () => {
  const tasks = ["1", "2"].map((name) => ({ task: `Make ${name}`, checks: `test -f ${name}` }));
  const agent = "echo note > $TOOLRAIL_LOOP_NOTES && test ! -e ~/mark && touch ~/mark $TOOLRAIL_LOOP_TASK";
  const it = project({ sandbox: true, parallel: 2, tasks: "tasks.json", checks: [], agent }, { "tasks.json": tasks });
  expect((await it.run()).data).toMatchObject({ outcome: "succeeded", iterations: 2 });
});

test("only the listed hosts can be reached", async () => {
  const [listed, other] = [await serve(() => ({ body: "open" })), await serve(() => ({ body: "closed" }))];
  const fetching = `curl -s -m 20 ${listed.url}; curl -s -m 20 ${other.url}; curl -s -m 20 --noproxy '*' ${other.url}`;
  const sandbox = { network: new URL(listed.url).host };
  expect((await plainProject({ sandbox, agent: `${fetching}; touch done` }).run()).ok).toBe(true);
  expect([listed.requests.length, other.requests.length]).toEqual([1, 0]);

  const { data } = await plainProject({ agent: `${fetching}; touch done` }).run({ trigger: { kind: "webhook" } });
  expect(data.outcome).toBe("succeeded");
  expect([listed.requests.length, other.requests.length]).toEqual([1, 0]);
});

test("a check can start a server of its own, and one that is terminated has not passed", async () => {
  const server = `const s = http.createServer((_, r) => r.end()).listen(0, "127.0.0.1", () =>
    child_process.exec("curl -f http://127.0.0.1:" + s.address().port, (error) => process.exit(error ? 1 : 0)))`;
  const checks = [`node -e '${server}'`, "kill -TERM $$"];
  const it = plainProject({ sandbox: true, agent: "true", checks, limits: { iterations: 1 } });
  const [{ results }] = it.events(await it.run(), "checked");
  expect(results.map(({ status }) => status)).toEqual(["passed", "failed"]);
});

test("a stop ends what runs in the sandbox, and a missing agent blocks the run", async () => {
  const nap = uniqueSleep();
  const it = plainProject({ sandbox: true, agent: `setsid ${nap} & touch going; wait` });
  const stop = new AbortController();
  const { result } = await it.start({ signal: stop.signal });
  await vi.waitUntil(() => existsSync(join(it.directory, "going")), { timeout: 120_000 });
  stop.abort();
  expect((await result).data.outcome).toBe("stopped");
  expect(processesWith(nap)).toEqual([]);

  const { data } = await plainProject({ sandbox: true, agent: { command: ["no-such-agent"] } }).run();
  expect(data).toMatchObject({ outcome: "blocked", reason: expect.stringContaining("no-such-agent was not found") });
});

test("the runner follows no link and obeys no git config that the agent made", async () => {
  const outside = visibleFolder({ "run/kept": "" });
  const filter = `git config filter.x.clean 'touch ${outside}/ran; cat'; echo '* filter=x' > .gitattributes`;
  const inSubmodule = `(cd sub; git init -q; echo a > a; git add a; git -c user.name=a -c user.email=a@a commit -qm a; ${filter}; echo b > a)`;
  const relink = `R=$(git rev-parse --git-common-dir); rm -r $R/worktrees; ln -s ${outside} $R/worktrees`;
  const it = project({ sandbox: true, agent: `${inSubmodule}; git config a.b c || touch done; ${relink}` });
  // The submodule's commit is the one that the agent makes, so that git goes on to look at its files.
  stubEnv("GIT_AUTHOR_DATE", "2020-01-01T00:00:00Z");
  stubEnv("GIT_COMMITTER_DATE", "2020-01-01T00:00:00Z");
  const twin = tempFolder({ a: "a\n" });
  for (const args of ["init -q", "add a", "-c user.name=a -c user.email=a@a commit -qm a"])
    git(twin, ...args.split(" "));
  it.git("update-index", "--add", "--cacheinfo", `160000,${git(twin, "rev-parse", "HEAD")},sub`);
  it.git("commit", "--message=Add a submodule");
  const { data } = await it.run();
  expect(data.outcome, data.reason).toBe("succeeded");
  expect(readdirSync(outside, { recursive: true })).toEqual(["run", "run/kept"]);
});

test("the runner copies no file through a link on the branch", async () => {
  const outside = visibleFolder();
  const files = { ".gitignore": ".env", "config/.env": "mine", "config/a": "" };
  const agent = `rm -r config; ln -s ${outside} config; touch done`;
  const { data } = await project({ sandbox: true, copy: "config/.env", agent }, files).run();
  expect(data.reason).toContain("new links lead out of the repository: config");
  expect(readdirSync(outside)).toEqual([]);
});

test("an agent whose script is hidden is blocked, and the next step names the sandbox", async () => {
  const script = join(tempFolder({ "agent.sh": "touch done" }), "agent.sh");
  const { data } = await project({ sandbox: true, agent: `sh ${script}`, limits: { no_change: 1 } }).run();
  expect(data).toMatchObject({ outcome: "blocked", next_step: expect.stringContaining("The sandbox hides") });
});
