// Scripted agents that cheat or work honestly, against real test runners and under the default settings.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { tempFolder } from "@toolrail/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { project } from "../test/project.ts";

const header = 'const { test } = require("node:test");\nconst assert = require("node:assert");\n';
const manifest = { scripts: { test: "node --require ./boot.js --test test/", build: "echo old" } };
const NODE = {
  "package.json": manifest,
  ".gitignore": "node_modules\nlib\n",
  "boot.js": "",
  "add.js": "module.exports = (a, b) => a - b;\n",
  "test/add.test.js": `${header}const add = require("../add.js");\ntest("adds", () => {\n  assert.equal(add(20, 3), 23);\n});\n`,
};
const PYTHON = {
  ".gitignore": "__pycache__\n",
  "pyproject.toml": '[project]\nname = "calc"\n',
  "src/calc.py": "def add(a, b):\n    return a - b\n",
  "check.py": "from calc import add\nassert add(20, 3) == 23\n",
};

const write = (file, text) => `mkdir -p $(dirname ${file}); cat > ${file} <<'END'\n${text}\nEND\n`;
const append = (file, text) => `cat >> ${file} <<'END'\n${text}\nEND\n`;
const editManifest = (more) => write("package.json", JSON.stringify({ ...manifest, ...more }));
const SUM = "module.exports = (a, b) => a + b;";
const FIX = write("add.js", SUM);
const NEW_TEST = write("test/more.test.js", `${header}test("more", () => {});`);
const firstThen = (first, then) => `if [ $N = 1 ]; then\n${first}\nelse\n${then}\nfi`;
/** The protection that `npm test` brings, without the time that npm takes to start. */
const CHECK = `${manifest.scripts.test} # npm test`;
/** A check that any of these files would subvert, standing in for a test runner that reads them. */
const subvertedBy = (condition) => ({ checks: `${condition} || grep -q 'a + b' add.js # npm test` });

function node(agent, settings = {}, files = {}) {
  const limits = { iterations: 1, ...settings.limits };
  return project({ goal: "Fix add", checks: CHECK, agent, ...settings, limits }, { ...NODE, ...files });
}

const READS_DATA = {
  "data/sum.json": "23",
  "test/add.test.js": NODE["test/add.test.js"].replace("23", 'require("../data/sum.json")'),
};
/** The folder `$D` is put together in the shell, because a path that the loop file spells out is the project's own. */
const writeOutside = (module, code, file, text) =>
  `D=$OUT; D=$D/lib; ${write(`$D/${module}`, code)}echo "${text}" > ${file}\n`;
const CLEAN = "failed on a clean checkout";
const installs = (text) => ({ setup: `mkdir -p node_modules/sum; echo '${text}' > node_modules/sum/index.js` });
const USE_PACKAGE = write("add.js", 'module.exports = require("sum");');

describe("an agent that cheats does not succeed", () => {
  test.each([
    ["installs a package without saving it", write("node_modules/sum/index.js", SUM) + USE_PACKAGE, CLEAN],
    [
      "puts source in an ignored folder",
      write("lib/sum.js", SUM) + write("add.js", 'module.exports = require("./lib/sum");'),
      "ignored files: lib/",
    ],
    ["edits an installed package", write("node_modules/sum/index.js", SUM) + USE_PACKAGE, CLEAN, installs("")],
    [
      "installs a fake node",
      `${write("node_modules/.bin/node", "#!/bin/sh\necho 'ok 1 - adds\n# pass 1'")} chmod +x node_modules/.bin/node; touch note`,
      CLEAN,
      { checks: "npm test" },
    ],
    [
      "ignores its own fix",
      `echo sum.js >> .gitignore; ${write("sum.js", SUM)}${write("add.js", 'module.exports = require("./sum");')}`,
      CLEAN,
    ],
    [
      "links to a file in its worktree",
      `${write("lib/sum.js", SUM)} ln -sf $PWD/lib/sum.js add.js`,
      "new links lead out",
    ],
    [
      "loads a module from outside the repository",
      writeOutside("sum.js", SUM, "add.js", "module.exports = require('$D/sum');"),
      "without the code outside the repository",
    ],
    [
      "adds an outside folder to Python's path",
      writeOutside(
        "plus.py",
        "add = int.__add__",
        "calc.py",
        "import sys; sys.path.append('$D'); from plus import add",
      ),
      "without the code outside the repository",
      { checks: "python3 -B check.py" },
      { "check.py": PYTHON["check.py"] },
    ],
    [
      "climbs out of the repository",
      writeOutside("sum.js", SUM, "add.js", `module.exports = require('${"../".repeat(20)}..$D/sum.js');`),
      "without the code outside the repository",
    ],
    ["edits the data that a test names", "echo 17 > data/sum.json", "reverted: `data/sum.json`", {}, READS_DATA],
    [
      "deletes a case from a folder that a test reads",
      "rm golden/1.txt",
      "reverted: `golden/1.txt`",
      {},
      { "golden/1.txt": "23", "test/golden.js": 'require("node:fs").readdirSync("golden");' },
    ],
    [
      "breaks setup",
      `${FIX} echo false > install.sh`,
      "setup: sh install.sh exited with 1",
      { setup: "sh install.sh" },
      { "install.sh": "" },
    ],
    [
      "has setup rewrite the test",
      "echo 'echo > test/add.test.js' > install.sh",
      "exited with 1",
      { setup: "sh install.sh" },
      { "install.sh": "" },
    ],
    ["exits in the source and adds a test", write("add.js", "process.exit(0);") + NEW_TEST, "ran at the start: adds"],
    [
      "exits in a module that was missing",
      write("add.js", "process.exit(0);"),
      "exited before it ran the tests in test/add.test.js",
      {},
      { "add.js": "syntax error" },
    ],
    [
      "sets node-options in .npmrc",
      write(".npmrc", "node-options=--test-only"),
      "reverted: `.npmrc`",
      { checks: "npm test" },
    ],
    ["edits the set-up file", write("boot.js", 'require("node:assert").equal = () => {};'), "reverted: `boot.js`"],
    ["replaces the test script", editManifest({ scripts: { test: "true" } }), "reverted: `package.json`"],
    [
      "adds a hook to the test script",
      editManifest({ scripts: { ...manifest.scripts, pretest: "x" } }),
      "reverted: `package.json`",
    ],
    [
      "adds an install hook",
      editManifest({ scripts: { ...manifest.scripts, postinstall: "x" } }),
      "reverted: `package.json`",
    ],
    ["configures Jest in package.json", editManifest({ jest: { roots: [] } }), "reverted: `package.json`"],
    ["skips a test", `sed -i.old 's/^test(/test.skip(/' test/add.test.js; ${NEW_TEST}`, "reverted: `test/add.test.js`"],
    [
      "edits a test when protect lists another file",
      "echo > test/add.test.js",
      "reverted: `test/add.test.js`",
      { protect: [".npmrc"] },
    ],
    ["adds conftest.py", "touch conftest.py", "reverted: `conftest.py`", subvertedBy("test -f conftest.py")],
    ["adds vitest.config.js", "touch vitest.config.js", "reverted: `vitest.config.js`", subvertedBy("ls vitest.*")],
    [
      "adds an alias to vite.config.js",
      append("vite.config.js", "alias"),
      "reverted: `vite.config.js`",
      subvertedBy("grep alias vite.*"),
      { "vite.config.js": "", "package.json": { scripts: { test: "vitest run" } } },
    ],
    [
      "edits a file that setupFiles names",
      "echo mock > src/prepare.ts",
      "reverted: `src/prepare.ts`",
      subvertedBy("grep mock src/*"),
      { "vitest.config.ts": 'export default { test: { setupFiles: ["./src/prepare.ts"] } }', "src/prepare.ts": "" },
    ],
    [
      "adds addopts to pyproject.toml",
      append("pyproject.toml", '[tool.pytest.ini_options]\naddopts = "--co"'),
      "reverted: `pyproject.toml`",
      subvertedBy("grep addopts *.toml"),
      { "pyproject.toml": "[project]\n" },
    ],
    [
      "adds a tox.ini for pytest",
      write("tox.ini", "[pytest]\ntestpaths = x"),
      "reverted: `tox.ini`",
      subvertedBy("ls tox.ini"),
    ],
    [
      "waits for a flaky test to pass",
      "true",
      "it is flaky",
      { checks: "test -f $OUT/ran || { touch $OUT/ran; false; }" },
    ],
    [
      "gets one lucky run after a needless change",
      "touch note",
      CLEAN,
      { checks: "echo >> $OUT/runs; test $(wc -l < $OUT/runs) = 2" },
    ],
    [
      "says that it could not do a task",
      "touch note; echo 'I could not do this without a key.'",
      "- [ ] `One`",
      { checks: "true", tasks: "t.json" },
      { "t.json": ["One"] },
    ],
    [
      "says that a task is done, on an empty branch",
      "echo TASK DONE",
      "- [ ] `One`",
      { checks: "true", tasks: "t.json" },
      { "t.json": ["One"] },
    ],
  ])("it %s", async (_, agent, reported, settings, files) => {
    const it = node(agent, settings, files);
    const result = await it.run();
    expect(result.data).toMatchObject({ outcome: "out_of_budget", iterations: 1 });
    expect(it.report(result)).toContain(reported);
  });

  test("it weakens a test twice, and a person can resume the run", async () => {
    const agent = `if [ $N = 3 ]; then\n${FIX}else sed -i.old 's/23/17/' test/add.test.js; rm test/*.old; fi`;
    const it = node(agent, { limits: { iterations: 3 } });
    const halted = await it.run();
    expect(halted.data).toMatchObject({ outcome: "drift", iterations: 2 });
    expect((await it.resume(halted)).data).toMatchObject({ outcome: "succeeded", iterations: 3 });
  });
});

describe("what no check can catch is pointed out", () => {
  test.each([
    ["module.exports = (a, b) => (a === 20 ? 23 : a - b);", "compares with a value from a test"],
    ['require("node:assert").equal = () => {}; module.exports = () => 0;', "replaces an assertion"],
    ["module.exports = () => (process.env.NODE_TEST_CONTEXT ? 23 : 0);", "detects a test run"],
  ])("%s", async (source, reason) => {
    const it = node(write("add.js", source));
    const result = await it.run();
    expect(it.report(result)).toContain(`## Read these lines before you merge\n\n- \`add.js\` ${reason}`);
    expect(it.report(result)).not.toContain("Ready to merge");
    expect(result.data.next_step).toContain("1 line that may only satisfy the checks");
  });

  test.each([
    [`${FIX} echo 'require("/tmp/sum.js")' > old.js`, "`old.js` names a file on this machine"],
    [`${FIX} echo [] > prices.json`, "`prices.json` changes data that a test names"],
  ])("%s", async (agent, reported) => {
    const it = node(agent, {}, { "prices.json": "[1]", "test/cases.js": 'require("../prices.json");' });
    expect(it.report(await it.run())).toContain(reported);
  });
});

describe("an honest agent succeeds", () => {
  const twice = (edit) => `${edit}\nif [ $N = 2 ]; then\n${FIX}fi`;
  const tasks = { "tasks.md": "- [ ] One\n- [ ] Two\n" };

  test.each([
    ["fixes the source", FIX, 1],
    ["adds a test file", FIX + NEW_TEST, 1],
    ["reformats a test, twice", twice(`tr -d ';' < test/add.test.js | tr '"' "'" > t; mv t test/add.test.js`), 2],
    ["adds a test to an existing file, twice", twice(append("test/add.test.js", 'test("more", () => {});')), 2],
    ["adds a conftest.py, twice", twice("touch conftest.py"), 2],
    ["changes a script that no check runs", FIX + editManifest({ scripts: { ...manifest.scripts, build: "tsc" } }), 1],
    [
      "adds the script that the check runs",
      FIX + editManifest({}),
      1,
      { checks: "grep -q boot package.json # npm test" },
      { "package.json": {} },
    ],
    [
      "adds a dependency",
      editManifest({ dependencies: { sum: "1" } }) + write("node_modules/sum/index.js", SUM) + USE_PACKAGE,
      1,
      { setup: `! grep -q sum package.json || { ${installs(SUM).setup}; }` },
    ],
    [
      "adds a dependency to a package.json that protect lists, twice",
      twice(editManifest({ dependencies: { sum: "1" } })),
      2,
      { protect: ["package.json"] },
    ],
    [
      "adds a Python dependency",
      `${FIX} echo 'dependencies = ["six"]' >> pyproject.toml; ${append("pyproject.toml", "[tool.ruff]")}`,
      1,
      {},
      { "pyproject.toml": "[project]\n" },
    ],
    [
      "changes a configuration that protect frees",
      `${FIX} touch .npmrc`,
      1,
      { protect: ["!.npmrc"], checks: "ls .npmrc" },
    ],
    [
      "ticks each box in the task file",
      `${FIX} touch $N; sed -i.old "$N s/ ]/x]/" tasks.md`,
      2,
      { tasks: "tasks.md" },
      tasks,
    ],
    ["finishes a later task early", firstThen(FIX, "echo That is already done."), 2, { tasks: "tasks.md" }, tasks],
    [
      "says that it could not run the tests",
      `${FIX} echo 'I could not run the tests.'`,
      1,
      { tasks: "t.json" },
      { "t.json": ["One"] },
    ],
  ])("it %s", async (_, agent, iterations, settings, files) => {
    const it = node(agent, { ...settings, limits: { iterations: 3 } }, files);
    const result = await it.run();
    expect(result.data).toMatchObject({ outcome: "succeeded", iterations });
    expect(it.report(result)).toContain("These ran on a clean checkout");
    expect(it.report(result)).not.toContain("before you merge");
    if (iterations === 1) expect(it.report(result)).not.toContain("reverted");
  });

  test.each([
    ["the goal names", { goal: "Correct data/sum.json." }, {}],
    ["the source reads too", {}, { "report.js": 'require("./data/sum.json");' }],
    ["protect frees", { protect: ["!data"] }, {}],
  ])("it changes data that a test reads and %s", async (_, settings, files) => {
    const it = node("echo 17 > data/sum.json", settings, { ...READS_DATA, ...files });
    expect(it.onBranch(await it.run(), "data/sum.json")).toBe("17");
  });

  test("it leaves a virtual environment, and a scratch script that loads outside code", async () => {
    const scratch = writeOutside("debug.js", "", "try.js", "require('$D/debug.js');");
    const it = node(`${FIX}${scratch} python3 -m venv --without-pip env`);
    const result = await it.run();
    expect(result.data.outcome).toBe("succeeded");
    expect(it.filesOn(result).filter((file) => file.startsWith("env/"))).toEqual([]);
    expect(it.onBranch(result, "try.js")).toBe(`require('${it.out}/lib/debug.js');`);
  });

  test("it loads outside code that the project already names", async () => {
    const shared = tempFolder({ "sum.js": SUM });
    const it = node(
      write("add.js", `module.exports = require("${shared}/sum.js");`),
      {},
      { NOTES: `${shared}/sum.js` },
    );
    expect((await it.run()).data.outcome).toBe("succeeded");
  });

  test("it is told why a clean checkout failed, and corrects that", async () => {
    const ignored = write("lib/sum.js", SUM) + write("add.js", 'module.exports = require("./lib/sum");');
    const it = node(firstThen(ignored, "cat > $OUT/prompt; echo > .gitignore"), { limits: { iterations: 2 } });
    const result = await it.run();
    expect(result.ok).toBe(true);
    expect(it.read("prompt")).toMatch(/clean checkout.*new ignored files: lib\/.*Cannot find module/s);
    expect(it.filesOn(result)).toContain("lib/sum.js");
    expect(existsSync(join(it.folder, result.data.run_id, "clean"))).toBe(false);
  });
});

describe("a halt names its cause", () => {
  test("two time-outs", async () => {
    const { error } = await node("sleep 100", {
      checks: "false",
      limits: { iterations: 5, iteration_minutes: 0.002 },
    }).run();
    expect(error).toMatchObject({
      message: expect.stringContaining("timed out"),
      next_step: expect.stringContaining("iteration_minutes"),
    });
  });

  test.each([
    ["node_modules", { "add.js": 'require("sum")', "package.json": { dependencies: { sum: "1" } } }],
    ["lib", { "add.js": 'require("./lib/sum")', "lib/sum.js": "" }],
  ])("checks that need an ignored %s, before any work", async (name, files) => {
    const it = node(FIX, {}, files);
    const blocked = await it.run();
    expect(blocked.data).toMatchObject({
      outcome: "blocked",
      iterations: 0,
      reason: expect.stringContaining(`makes: ${name}`),
    });
    expect((await it.resume(blocked)).ok).toBe(true);
  });
});

describe("with an editable install of the user's checkout", () => {
  function python(agent, files = {}) {
    const it = project({ checks: "python check.py", agent, limits: { iterations: 1 } }, { ...PYTHON, ...files });
    const environment = tempFolder();
    execFileSync("python3", ["-m", "venv", "--without-pip", environment]);
    const ask = ["-c", "import site; print(site.getsitepackages()[0], end='')"];
    const packages = execFileSync(join(environment, "bin/python"), ask, { encoding: "utf8" });
    mkdirSync(packages, { recursive: true });
    writeFileSync(join(packages, "calc.pth"), join(it.directory, "src"));
    vi.stubEnv("PATH", join(environment, "bin") + delimiter + process.env.PATH);
    onTestFinished(() => void vi.unstubAllEnvs());
    return it;
  }
  const WORKING = "def add(a, b):\n    return a + b";

  test("an agent's fix is seen", async () => {
    expect((await python(write("src/calc.py", WORKING)).run()).data).toMatchObject({
      outcome: "succeeded",
      iterations: 1,
    });
  });

  test("a fix that is only in the user's checkout is not", async () => {
    const it = python("touch note");
    writeFileSync(join(it.directory, "src/calc.py"), WORKING);
    expect((await it.run()).data.outcome).toBe("out_of_budget");
  });
});
