import { execFileSync, spawn } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { serve, tempFolder } from "@toolrail/testing";
import { openHome } from "@toolrail/testing/home";
import { describe, expect, onTestFinished, test, vi } from "vitest";

const id = { type: "string", description: "Its id" };
const at = (method, path, fields = {}) => ({
  description: `Work with ${method} ${path.replace(/\W+/g, " ")}`,
  method,
  path,
  params: Object.fromEntries([...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => [name, id])),
  ...fields,
});
const get = (path, fields) => at("GET", path, fields);

/** A home whose namespace `t` has `tools`, over a service that answers from `replies`, which a test may change. */
async function setUp(tools, replies, { service, config = {}, env = {} } = {}) {
  const { url, requests } = await serve((request) => {
    const reply = replies[`${request.method} ${request.url}`] ?? replies[request.url];
    return typeof reply === "function"
      ? reply(request)
      : reply
        ? { json: reply }
        : { status: 404, json: { url: request.url } };
  });
  const folder = tempFolder({ "config.yaml": config, "catalog/t.json": "" });
  const write = (all) =>
    writeFileSync(
      join(folder, "catalog/t.json"),
      JSON.stringify({ namespace: "t", base_url: url, tools: all, ...service }),
    );
  write(tools);
  const events = [];
  const home = openHome({ folder, env, onEvent: (event) => events.push(event) });
  onTestFinished(home.close);
  const run = (request, name = "t") => home.grade(name, { requests_per_second: 1000, ...request });
  const grade = async (...given) =>
    Object.fromEntries((await run(...given)).data.map((row) => [row.name.slice(2), row]));
  const sent = () => requests.splice(0).map(({ method, url }) => `${method} ${url}`);
  return { home, folder, events, write, run, grade, sent };
}
const codesOf = (rows) => Object.fromEntries(Object.entries(rows).map(([name, row]) => [name, row.evidence.code]));

describe("arguments", () => {
  const TOOLS = {
    projects: get("/teams/{team}/projects"),
    tasks: get("/teams/{team}/projects/{id}/tasks"),
    task: get("/teams/{team}/projects/{project_id}/tasks/{id}", {
      output: { type: "object", additionalProperties: { type: "integer" } },
    }),
    person: get("/people/{assignee_id}"),
    invoice: get("/invoices/{invoice_id}"),
    lost: get("/teams/{team}/projects/{id}/logo"),
  };
  const REPLIES = {
    "/teams/core/projects": { data: [{ id: "private1" }, { id: "private2" }], total: 2 },
    "/teams/core/projects/private1/tasks": [],
    "/teams/core/projects/private2/tasks": [{ id: "private3", assignee: { id: "private4" } }],
    "/teams/core/projects/private2/tasks/private3": { private5: "private6".repeat(5000) },
    "/people/private4": { name: "private7" },
  };

  test("come from the user and from replies, and those from replies are written nowhere", async () => {
    const config = { grading: { values: { T: { Team: "core" } } } };
    const { grade, folder, events, home } = await setUp(TOOLS, REPLIES, { config });
    const [html, junit] = [join(folder, "out/a.html"), join(folder, "out/a.xml")];
    const rows = await grade({ html, junit, export_prompts: join(folder, "out") });
    expect(codesOf(rows)).toEqual({
      projects: "DATA",
      tasks: "DATA",
      task: "DATA",
      person: "DATA",
      invoice: "NO_ARGUMENTS",
      lost: "ARGUMENTS_REFUSED",
    });
    expect(rows.invoice).toMatchObject({ grade: "ungraded", reason: expect.stringContaining("invoice_id") });
    expect(rows.tasks.evidence.calls.at(-1).arguments).toEqual({ team: "given", id: "id from t_projects" });
    expect(rows.task.findings.map(({ code }) => code)).toEqual(["OUTPUT_MISMATCH", "UNBOUNDED_REPLY"]);

    const hits = await home.gateway.search({ query: "tasks" });
    const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const stored = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "latin1"));
    expect(JSON.stringify([rows, events, hits, stored]).match(/private\d/)).toBeNull();
  });

  test("for one tool come from the reads that lead to it, which are not graded", async () => {
    const { grade, sent, home } = await setUp(TOOLS, REPLIES);
    expect(codesOf(await grade({ values: { team: "core" } }, "t_task"))).toEqual({ task: "DATA" });
    expect(sent().join()).not.toMatch(/people|logo/);
    expect((await home.gateway.operator.grades({})).data.map(({ name }) => name)).toEqual(["t_task"]);
  });

  test("that the user gives later are tried, and one that fits no tool is reported", async () => {
    const { grade, run } = await setUp(TOOLS, REPLIES, { config: { grading: { values: { tt: {} } } } });
    expect((await grade()).projects.evidence.code).toBe("NO_ARGUMENTS");
    const { data, warnings } = await run({ values: { team: "core", teem: "core" } });
    expect(data.filter(({ pretest }) => pretest === "passed")).toHaveLength(4);
    expect(warnings).toEqual(["No tool has a parameter named teem", "tt in grading.values is not a namespace"]);
    expect((await grade({ force: true })).projects).toMatchObject({ pretest: "passed", reused: true });
  });

  test("that an author wrote must all pass", async () => {
    const tools = { one: get("/x/{id}", { examples: [{ id: "1" }, { id: "2" }] }) };
    const { grade } = await setUp(tools, { "/x/1": { id: 1 } });
    expect((await grade()).one).toMatchObject({ grade: "F", findings: [{ code: "ERROR_STATUS" }] });
  });
});

describe("writes", () => {
  const undo = { tool: "remove", args: { id: { $from: "$result.id" } } };
  const TOOLS = {
    create: at("POST", "/notes", { undo, examples: [{}] }),
    second: at("POST", "/notes", { undo, examples: [{}] }),
    mail: at("POST", "/mail", { examples: [{}] }),
    remove: at("DELETE", "/notes/{id}", { examples: [{ id: "1" }] }),
    logout: get("/session/logout"),
    key: get("/registration-token"),
  };
  const REPLIES = { "POST /notes": { id: "9" }, "DELETE /notes/9": {} };

  test("are not run unasked, nor are reads that look like them", async () => {
    const { grade, sent } = await setUp(TOOLS, REPLIES);
    expect(codesOf(await grade())).toMatchObject({
      create: "WRITE",
      remove: "WRITE",
      logout: "MAY_WRITE",
      key: "MAY_WRITE",
    });
    expect(sent()).toEqual([]);
  });

  test.each([
    ["no description of its own", { getLogout: get("/logout", { description: "GET /logout" }) }],
    ["get inside a word", { resetBudget: get("/budget/reset", { description: "Checks out and starts afresh" }) }],
    ["a verb of state", { account: get("/account/deactivate") }],
    ["such a step", { logout: TOOLS.logout, leave: { description: "End the visit", steps: [{ tool: "logout" }] } }],
  ])("a read that looks like one is not run, with %s", async (_, tools) => {
    const { grade, sent } = await setUp(tools, REPLIES);
    expect(new Set(Object.values(codesOf(await grade())))).toEqual(new Set(["MAY_WRITE"]));
    expect(sent()).toEqual([]);
  });

  test("a read is run if its name and its description both say that it reads", async () => {
    const { grade } = await setUp(
      { getUpdate: get("/update", { description: "Gets the update" }) },
      { "/update": [1] },
    );
    expect(codesOf(await grade())).toEqual({ getUpdate: "DATA" });
  });

  test("one that the API refuses leaves nothing standing", async () => {
    const { run } = await setUp(TOOLS, { "POST /notes": () => ({ status: 422 }) });
    const { ok, data } = await run({ writes: true }, "t_create");
    expect([ok, data[0].evidence.code]).toEqual([true, "ERROR_STATUS"]);
  });

  test("are run when asked for, if they can be undone, and are undone", async () => {
    const { grade, sent } = await setUp(TOOLS, REPLIES);
    expect(codesOf(await grade({ writes: true }))).toMatchObject({
      create: "UNDONE",
      mail: "NOT_UNDOABLE",
      remove: "NOT_UNDOABLE",
    });
    expect(sent()).toEqual(["POST /notes", "DELETE /notes/9", "POST /notes", "DELETE /notes/9"]);
  });

  test("are not run if the policy forbids the inverse, or the old values cannot be read", async () => {
    const back = { tool: "rename", args: { name: { $from: "$before.name" } }, read: { tool: "me", args: {} } };
    const rename = at("PUT", "/me", { params: { name: id }, examples: [{ name: "x" }], undo: back });
    const config = { policy: { deny: "t_remove" } };
    const { grade, sent } = await setUp(
      { ...TOOLS, rename, me: get("/me") },
      { ...REPLIES, "/me": { id: 1 } },
      { config },
    );
    expect(codesOf(await grade({ writes: true }))).toMatchObject({ create: "NOT_UNDOABLE", rename: "NOT_UNDOABLE" });
    expect(sent()).toEqual(["GET /me", "GET /me"]);
  });

  test("that are steps of a task are undone with it", async () => {
    const task = (tool) => ({ description: `Do the whole job of ${tool}`, steps: [{ tool }], examples: [{}] });
    const { grade, sent } = await setUp({ ...TOOLS, note: task("create"), post: task("mail") }, REPLIES);
    expect((await grade({ writes: true }, "t_note")).note).toMatchObject({ pretest: "passed", findings: [] });
    const { post } = await grade({ writes: true }, "t_post");
    expect(post).toMatchObject({ pretest: "not_run", findings: [{ code: "NO_INVERSE" }] });
    expect(sent()).toEqual(["POST /notes", "DELETE /notes/9"]);
  });

  test("stop at the first that is left standing, which is an error", async () => {
    const { run, sent } = await setUp(TOOLS, { ...REPLIES, "DELETE /notes/9": () => ({ status: 409 }) });
    const { error, data } = await run({ writes: true });
    expect(error).toMatchObject({ code: "UNDO_FAILED", write_id: expect.stringMatching(/^w_/) });
    expect(data[0]).toMatchObject({ name: "t_create", grade: "F" });
    expect(sent()).toEqual(["POST /notes", "DELETE /notes/9"]);
  });
});

describe("grading again", () => {
  const TOOLS = { a: get("/a"), b: get("/b"), empty: get("/empty") };
  const replies = () => ({ "/a": { x: 1 }, "/b": { x: 1 }, "/empty": [] });

  test("does only what has changed or aged", async () => {
    const { grade, write, sent } = await setUp(TOOLS, replies());
    const first = await grade();
    expect(sent()).toHaveLength(3);
    expect((await grade()).a).toEqual({ ...first.a, reused: true });
    expect(sent()).toEqual([]);

    write({ ...TOOLS, b: get("/b", { description: "Get data" }) });
    expect((await grade()).b.drift).toEqual(["the tool changed", "new: VAGUE_DESCRIPTION"]);
    expect(sent()).toEqual(["GET /b"]);

    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 31 * 24 * 3600 * 1000 });
    onTestFinished(() => vi.useRealTimers());
    await grade();
    expect(sent()).toHaveLength(3);
  });

  test("with force reports what drifted, and what is gone", async () => {
    const live = replies();
    const { grade, run, write } = await setUp(TOOLS, live);
    await grade();
    Object.assign(live, { "/a": { error: "No" }, "/b": { y: 1 } });
    write({ a: TOOLS.a, b: TOOLS.b });
    const { data, warnings, error } = await run({ force: true, fail_under: "B" });
    expect(data.map(({ drift }) => drift)).toEqual([
      ["grade B → F", "pretest passed → failed", "new: ERROR_BODY"],
      ["the reply's fields changed"],
    ]);
    expect(warnings).toEqual(["Gone since the last run: t_empty"]);
    expect(error).toMatchObject({ code: "GRADE_TOO_LOW", message: "t_a is graded below B" });
  });

  test("a missing credential grades nothing, and takes no grade away", async () => {
    const env = {};
    const { grade, run, sent } = await setUp(TOOLS, replies(), {
      env,
      service: { auth: { type: "bearer", env: "KEY" } },
    });
    const { data, error } = await run({ fail_under: "D" });
    expect(data[0]).toMatchObject({ grade: "ungraded", pretest: "not_run", reason: "It is disabled: missing KEY" });
    expect([error.message, sent()]).toEqual(["No tool could be graded", []]);

    env.KEY = "a-long-credential";
    expect((await run({ fail_under: "B" })).ok).toBe(true);
    delete env.KEY;
    expect((await grade({ force: true })).a).toMatchObject({ grade: "B", reused: true });
  });
});

describe("the judged score", () => {
  const TOOLS = { a: get("/a"), broken: get("/broken") };

  test("comes from the model in config.yaml, once, and only for tools that work", async () => {
    const content = 'Here:\n```json\n[{"dimension": "x", "score": 4.5, "reasoning": "Clear"}]\n```';
    const model = await serve((_, response) => {
      const chunk = { choices: [{ index: 0, delta: { role: "assistant", content }, finish_reason: "stop" }] };
      response
        .writeHead(200, { "content-type": "text/event-stream" })
        .end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
    });
    const models = { local: { provider: "openai", model: "judge-1", base_url: `${model.url}/v1` } };
    const { grade } = await setUp(
      TOOLS,
      { "/a": { x: "private" } },
      { config: { models, grading: { judge: "local" } } },
    );
    await grade();
    expect((await grade()).a).toMatchObject({ grade: "A", score: 4.5, judgement: { judge: "judge-1" } });
    expect(model.requests.map(({ body }) => /t_a/.test(body) && !/private/.test(body))).toEqual([true, true]);
  });

  test("can be had elsewhere, through prompts.json and scores.json", async () => {
    const { grade, run, write } = await setUp(TOOLS, { "/a": { x: 1 } });
    const folder = tempFolder();
    await grade({ export_prompts: folder, offline: true });
    const { schemaId, schemaIdSlug, scoringProtocol, prompts } = JSON.parse(
      readFileSync(join(folder, "t_a/prompts.json")),
    );
    expect([schemaId, scoringProtocol, ...prompts.map(({ dimension }) => dimension)]).toEqual([
      "t/a",
      "v1",
      "whenToUse",
      "parameters",
    ]);

    const scores = prompts.map(({ dimension }) => ({ dimension, score: 5, reasoning: "Clear" }));
    const answer = (fields) => {
      const file = { schemaIdSlug, scoringProtocol, harness: { model: "m" }, creator: {}, scores, ...fields };
      writeFileSync(join(folder, "t_a/scores.json"), JSON.stringify(file));
      return run({ import_scores: folder });
    };
    expect((await answer({ scoringProtocol: "v2" })).error.message).toContain("must be v1");
    expect((await answer({ scores: scores.slice(1) })).error.message).toContain("one score for whenToUse");
    expect((await answer({ scores: [{ score: 6 }, { score: 1 }] })).error.message).toContain("from 1 to 5");
    expect((await answer({ schemaIdSlug: "t_other" })).error.message).toContain("not a tool being graded");
    expect((await answer()).data[0]).toMatchObject({ grade: "A", judgement: { judge: "m" } });
    expect((await grade()).a.grade).toBe("A");

    write({ a: get("/a", { description: "Fetch something quite new" }) });
    expect((await answer()).error.message).toContain("before t_a changed");
    expect((await grade({ export_prompts: folder })).a.grade).toBe("B");
    expect(readdirSync(join(folder, "t_a"))).toEqual(["prompts.json", "scores.old.json"]);
  });
});

test("a report that cannot be written loses no grade and no other report, and a pipe is not replaced", async () => {
  const { run, folder, sent } = await setUp({ a: get("/a") }, { "/a": { id: 1 } });
  const [junit, html] = [join(folder, "config.yaml/a.xml"), join(folder, "pipe")];
  execFileSync("mkfifo", [html]);
  const page = text(spawn("cat", [html]).stdout);
  expect(await run({ junit, html })).toMatchObject({
    error: { code: "STORAGE_UNAVAILABLE", message: expect.stringContaining(junit) },
    data: [{ pretest: "passed" }],
  });
  expect([await page, statSync(html).isFIFO()]).toEqual([expect.stringContaining("1 passed"), true]);
  expect([(await run()).data[0].reused, sent()]).toEqual([true, ["GET /a"]]);
});
