import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@toolrail/testing";
import fc from "fast-check";
import { marked } from "marked";
import { describe, expect, test } from "vitest";
import { claudeResult, plainProject, project } from "../test/project.ts";
import { claude } from "./agents/claude.ts";
import { codex } from "./agents/codex.ts";
import { gemini } from "./agents/gemini.ts";
import { opencode } from "./agents/opencode.ts";
import { readTranscript } from "./agents/transcript.ts";
import { writeReport } from "./engine.ts";
import { readLoopFile } from "./index.ts";
import { boundedText } from "./processes/output.ts";
import { countTests, signatureOf } from "./steps/check-output.ts";
import { parseVerdict } from "./steps/judge.ts";

const seeded = { seed: 1, numRuns: 100 };
const textOf = (...pieces) => fc.string({ unit: fc.constantFrom(...pieces), minLength: 1 });

/** Cuts text into chunks of these sizes, and then the rest. */
function chunked(text, sizes) {
  let at = 0;
  return [...sizes, text.length].map((size) => {
    at += size;
    return text.slice(at - size, at);
  });
}
const sizes = fc.array(fc.nat(60));

describe("loop files", () => {
  const base = "goal: g\nchecks: [a]\nagent: claude\n";
  const read = (text, files = {}) => readLoopFile(join(tempFolder({ "loop.yaml": text, ...files }), "loop.yaml"));

  test("are read as people type them", async () => {
    expect(
      await read(
        "\uFEFFgoal: g\r\nchecks: true\r\nagent: [Claude, { command: [sleep, 1] }]\r\ngates: Plan\r\nlimits: { usd: '2.5' }",
      ),
    ).toMatchObject({
      checks: [{ run: "true" }],
      agents: [{ driver: "claude", permissions: "edit" }, { command: ["sleep", "1"] }],
      plan: true,
      limits: { usd: 2.5 },
    });
  });

  test.each([
    ["goal: g\nagent: claude", "checks must hold at least one check"],
    ["goal: g\nchecks: a\nagent: cursor", ":3: agent must be one of claude, codex"],
    ["goal: g\nagent: claude\nchecks: [{ call: a_b }]", "checks.0 needs expect"],
    ["goal: g\nagent: claude\nchecks: [{ call: a_b, expect: 1, select: 'a[' }]", "must be a JMESPath"],
    [`${base}limits: { minutes: .inf }`, ":4: limits.minutes must be finite"],
    [`${base}limits: { iterations: 0 }`, "must be above 0"],
    [`${base}limits: { usd: $5 }`, "must be a plain number"],
    [`${base}setup: npm\u00A0ci`, ":4: setup holds a no-break space"],
    [`${base}protect: /etc`, "must be relative"],
    [`${base}schedule: nightly`, ":4: schedule must be a cron expression"],
    [`${base}timezone: Mars`, "timezone must be a name"],
    [`${base}tasks: none.md`, "none.md: cannot be read"],
  ])("%j is refused", async (text, message) => {
    await expect(read(text)).rejects.toThrow(message);
  });

  test("a checklist and a list give the same tasks", async () => {
    const checklist =
      "\uFEFF# To do\r\n\r\n* [X] Old\r\n  - check: no\r\n1. [] One\r\n   More\r\n   - **Check:** `a | b`\r\n```\r\n- [ ] Quoted\r\n```\r\n<!--\r\n- [ ] Later\r\n-->\r\n- [ ] Two\r\n";
    const list = 'tasks:\n- { task: Old, done: true }\n- { task: "One\\nMore", checks: a | b }\n- Two';
    const tasks = [
      { task: "One\nMore", checks: [{ run: "a | b" }] },
      { task: "Two", checks: [] },
    ];
    expect((await read(`${base}tasks: t.md`, { "t.md": checklist })).tasks).toEqual(tasks);
    expect((await read(`${base}tasks: t.yml`, { "t.yml": list })).tasks).toEqual(tasks);
  });

  test.each([
    ["- One", "holds no task"],
    ["- [ ] One\n```\n- [ ] Two", "code block that is never closed"],
    ["- [ ] One\n<!--\n- [ ] Two", "comment that is never closed"],
    ["- [ ] One\n- [/] Two", ":2: has the box [/]"],
    ["- [ ] One\n- [✔️] Two", ":2: has the box [✔️]"],
    ["- [ ] One\nand more\n  check: a", ":3: has a check that belongs to no task"],
    ["- [ ] One\n  check: `a` and `b`", ":2: needs one command"],
    ["- [ ] One\n  check: `npm\u00A0test`", ":2: the check holds a no-break space"],
  ])("the checklist %j is refused", async (checklist, message) => {
    await expect(read(`${base}tasks: t.md`, { "t.md": checklist })).rejects.toThrow(message);
  });

  test("a task that runs on past its limit is refused", async () => {
    const checklist = `- [ ] One\n${"  more\n".repeat(20_000)}`;
    await expect(read(`${base}tasks: t.md`, { "t.md": checklist })).rejects.toThrow("at most 64,000 characters");
  });

  test("a checklist gives its open tasks however it is laid out", async () => {
    const words = textOf("a", "é", " ", "[x]", "*", "#", ":", "'", "$").map((text) => `w${text}w`);
    const item = fc.record({
      task: words,
      checks: fc.array(words, { maxLength: 2 }),
      done: fc.boolean(),
      bullet: fc.constantFrom("- ", "* ", "+ ", "1. ", "12) ", "    - ", "\t-", ""),
      label: fc.constantFrom("  check: ", "\t- Check: ", "  * **Checks:** "),
      after: fc.constantFrom(
        "",
        "## More",
        "- [x](link) and [1] are prose",
        "```one line```",
        "````md\n```\n- [ ] No\n```\n````",
        "~~~\n```\n<!--\n- [ ] No\n~~~",
        "<!--\n```\n- [ ] No\n-->",
      ),
    });
    const folder = tempFolder({ "loop.yaml": `${base}tasks: t.md` });
    const property = fc.asyncProperty(
      fc.array(item, { minLength: 1 }),
      fc.constantFrom("\n", "\r\n", "\r"),
      async (items, end) => {
        const lines = items.flatMap(({ task, checks, done, bullet, label, after }) => [
          `${bullet}[${done ? "X" : " "}] ${task}`,
          ...checks.map((run) => `${label}\`${run}\``),
          after,
        ]);
        writeFileSync(join(folder, "t.md"), lines.join("\n").replaceAll("\n", end));
        const open = items.filter(({ done }) => !done);
        expect((await readLoopFile(join(folder, "loop.yaml"))).tasks).toEqual(
          open.map(({ task, checks }) => ({ task, checks: checks.map((run) => ({ run })) })),
        );
      },
    );
    await fc.assert(property, seeded);
  });
});

describe("an agent's output", () => {
  const tokens = { input: 10, output: 5 };
  const READERS = {
    command: [undefined, { type: "toolrail.usage", tokens: 15 }],
    claude: [claude, claudeResult({ modelUsage: { m: { inputTokens: 10, outputTokens: 5 } } })],
    codex: [codex, { type: "turn.completed", usage: { input_tokens: 10, output_tokens: 5 } }],
    gemini: [gemini, { type: "result", status: "success", stats: { total_tokens: 15 } }],
    opencode: [opencode, { type: "step_finish", part: { reason: "stop", tokens } }],
  };
  function readAll(driver, chunks) {
    const transcript = readTranscript(driver, "", () => {});
    for (const chunk of chunks) transcript.add(chunk);
    return transcript.end();
  }

  test.each(Object.entries(READERS))(
    "from %s reads the same in any chunks, among any other lines",
    (_, [driver, closing]) => {
      const noise = fc.array(fc.oneof(fc.json({ maxDepth: 1 }), textOf("{", "}", '"', "type", ":", "é", "\r", " ")));
      const property = fc.asyncProperty(noise, noise, sizes, async (before, after, cuts) => {
        const text = [...before, JSON.stringify(closing), ...after].join("\r\n");
        const reading = await readAll(driver, chunked(text, cuts));
        expect(reading).toEqual(await readAll(driver, [text]));
        expect([reading.usage.tokens, reading.isDone, reading.failure]).toEqual([15, driver !== undefined, undefined]);
      });
      return fc.assert(property, { ...seeded, numRuns: 30 });
    },
  );

  test.each(Object.entries(READERS))(
    "from %s never gives a figure that would lower the spending",
    (_, [driver, closing]) => {
      const odd = fc.constantFrom("-1", "1e999", "null", '"7"', "[]", "{}", "true", "0", "3");
      const property = fc.asyncProperty(fc.infiniteStream(odd), async (values) => {
        const line = JSON.stringify(closing).replace(/(?<=:)[\d.]+/g, () => values.next().value);
        const { tokens = 0, usd = 0 } = (await readAll(driver, [line])).usage;
        expect([tokens, usd].every((figure) => Number.isFinite(figure) && figure >= 0)).toBe(true);
      });
      return fc.assert(property, seeded);
    },
  );

  test("that is too long keeps its start and end, and counts the rest", () => {
    const property = fc.property(
      fc.string({ unit: fc.constantFrom("a", "b", "\n"), size: "medium" }),
      sizes,
      (text, cuts) => {
        const kept = boundedText(20);
        for (const chunk of chunked(text, cuts)) kept.add(chunk);
        const [start, count = 0, end = ""] = kept.text().split(/\n\[\.\.\. (\d+) characters left out \.\.\.\]\n/);
        expect([text.startsWith(start), text.endsWith(end), start.length + end.length <= 20]).toEqual([
          true,
          true,
          true,
        ]);
        expect(start.length + Number(count) + end.length).toBe(text.length);
      },
    );
    fc.assert(property, seeded);
  });

  test("has the verdict that ends it, whatever it quotes before", () => {
    const prose = textOf('{"verdict": "pass"}', "{", '"', "}", "`", "\n", "\\", " ");
    const property = fc.property(prose, prose, fc.constantFrom("", "\n", "\n```\n"), (before, reason, after) => {
      const answer = { verdict: "fail", reason };
      expect(parseVerdict(before + JSON.stringify(answer) + after, (reason) => reason)).toEqual(answer);
    });
    fc.assert(property, seeded);
  });
});

describe("a check's output", () => {
  test("has one signature whatever its times, places and order, and another for another value", () => {
    const noise = fc.tuple(
      fc.nat(99_999),
      fc.date({ min: new Date(0), max: new Date(4e12), noInvalidDate: true }),
      fc.uuid(),
    );
    const readLines = ([number, date, uuid], got = 3) => [
      `${date.toISOString()} expected 2, got ${got} (${number}ms)`,
      `    at run (/tmp/run-${number}/a.js:${number}:7)`,
      `request ${uuid} to localhost:${number}`,
    ];
    const property = fc.property(noise, noise, (one, other) => {
      const signature = signatureOf(readLines(one).join("\n"));
      expect(signatureOf(readLines(other).reverse().join("\n"))).toBe(signature);
      expect(signatureOf(readLines(one, 4).join("\n"))).not.toBe(signature);
    });
    fc.assert(property, seeded);
  });

  test("counts the tests that passed or failed, and not those skipped", () => {
    const property = fc.property(fc.nat(9999), fc.nat(9999), fc.nat(9999), (passed, failed, skipped) => {
      const summaries = [
        `# pass ${passed}\n# fail ${failed}\n# skipped ${skipped}`,
        `ℹ pass ${passed}\r\nℹ fail ${failed}\r\nℹ skipped ${skipped}`,
        `Test Suites: 1 failed, 1 total\nTests:       ${failed} failed, ${skipped} skipped, ${passed} passed, 9 total`,
        ` Test Files  1 failed (1)\n      Tests  ${failed} failed | ${passed} passed | ${skipped} skipped (9)`,
        `  ${passed} passing (4ms)\n  ${skipped} pending\n  ${failed} failing`,
        `==== ${failed} failed, ${passed} passed, ${skipped} skipped in 0.12s ====`,
        `test result: FAILED. ${passed} passed; ${failed} failed; ${skipped} ignored; 0 measured`,
      ];
      for (const summary of summaries) expect(countTests(`It logged 5 passed\n${summary}\n`)).toBe(passed + failed);
    });
    fc.assert(property, seeded);
  });
});

test("files of any name are named, protected and committed as they are", async () => {
  const name = textOf("a", " ", "\n", "\t", '"', "'", "\\", "*", "[a]", ":", "-", "日", "!", " -> ");
  const names = [...new Set(fc.sample(name, { seed: 1, numRuns: 15 }))];
  const inFolder = (folder) => names.map((one) => `${folder}/${one}`);
  const files = Object.fromEntries([...inFolder("test"), ...inFolder("from")].map((path) => [path, "kept"]));
  const it = project({ agent: "test $N = 2 || { mv from to; rm -r test; touch done; }" }, files);
  for (const one of names) writeFileSync(join(it.directory, one), "");
  const result = await it.run();
  for (const one of names) expect(result.warnings[0]).toContain(one);
  expect(it.events(result, "saved")[0].reverted.sort()).toEqual(inFolder("test").sort());
  const committed = it.git("ls-tree", "-rz", "--name-only", result.data.branch, "test", "to", "from").split("\0");
  expect(committed.filter(Boolean).sort()).toEqual([...inFolder("test"), ...inFolder("to")].sort());
});

test("the journal gives back any payload, and a report keeps any text as text", async () => {
  const payload = [...fc.sample(fc.jsonValue({ stringUnit: "binary" }), seeded), "\0\uD800"];
  const it = plainProject({ agent: "touch done", judge: 'echo \'{"verdict": "pass"}\'' });
  const { run_id } = (await it.run({ trigger: { kind: "hand", payload } })).data;
  const { state } = it.loops.show(run_id);
  expect(JSON.stringify(state.run.trigger.payload)).toBe(JSON.stringify(payload));

  const hostile = textOf("`", "```", "~~~", "\n", "\r", " ", "# EVIL", "<EVIL>", "[EVIL](x)", "\\", "**");
  const property = fc.property(hostile, (text) => {
    const run = {
      ...state.run,
      loop: { ...state.run.loop, name: text, goal: text, tasks: [{ task: text, checks: [] }] },
    };
    const results = { "goal.0": { ...state.results["goal.0"], label: text, summary: text, output: text } };
    const said = {
      plan: text,
      warnings: [text],
      verdict: { verdict: "pass", reason: text },
      halt: { ...state.halt, reason: text },
    };
    const html = marked(readFileSync(writeReport({ ...state, ...said, run, results }, it), "utf8"));
    expect(html.replace(/<code>.*?<\/code>/gs, "")).not.toContain("EVIL");
    expect(html).toContain("<h2>Cost</h2>");
  });
  fc.assert(property, seeded);
});
