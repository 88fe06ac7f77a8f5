import { join } from "node:path";
import { cliIn, startGitea, tempFolder } from "@toolrail/testing";
import { afterAll, beforeAll, expect, test } from "vitest";

let gitea;
let repositories = 0;
beforeAll(async () => {
  gitea = await startGitea();
  // Ids count across repositories and numbers within one, so from here on they differ.
  await api("POST", "/user/repos", { name: "first" });
  await api("POST", `/repos/${gitea.user}/first/issues`, { title: "first" });
});
afterAll(() => gitea?.stop());

/** Somebody who uses Gitea directly. */
async function api(method, path, body) {
  const headers = { authorization: `Bearer ${gitea.token}`, "content-type": "application/json" };
  const response = await fetch(`${gitea.url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
  if (response.status === 404 || response.status === 204) return undefined;
  expect(response.ok).toBe(true);
  return response.json();
}

/** A new home, and a new repository that has the issue `old`. */
async function setUp() {
  const toolrail = cliIn(tempFolder({ ".env": `TOOLRAIL_GITEA_TOKEN=${gitea.token}` }));
  await toolrail("add", `${gitea.url}/swagger.v1.json`);
  const place = { owner: gitea.user, repo: `site-${++repositories}` };
  await api("POST", "/user/repos", { name: place.repo, description: "old" });
  const direct = (method, path, body) => api(method, `/repos/${place.owner}/${place.repo}${path}`, body);
  const old = await direct("POST", "/issues", { title: "old", body: "as it was" });
  expect(old.id).not.toBe(old.number);

  const run = async (...args) => (await toolrail(...args)).result;
  return {
    direct,
    old,
    call: (tool, args, ...flags) => run("call", `gitea_${tool}`, { ...place, ...args }, ...flags),
    run,
    batch(ops) {
      const placed = ops.map(([tool, args, handle]) => ({
        tool: `gitea_${tool}`,
        args: { ...place, ...args },
        handle,
      }));
      return run("batch", join(tempFolder({ "batch.json": placed }), "batch.json"));
    },
    titles: async () => (await direct("GET", "/issues?state=all")).map(({ title }) => title).sort(),
  };
}

const ISSUE = { $from: "@issue.number" };
const BUILD_UP = [
  ["issueCreateLabel", { name: "bug", color: "#ff0000" }, "label"],
  ["issueCreateMilestone", { title: "v1" }],
  ["issueCreateIssue", { title: "new", labels: [{ $from: "@label.id" }], milestone: { $from: "$prev.id" } }, "issue"],
  ["issueCreateComment", { index: ISSUE, body: "on the new issue" }],
  ["issueCreateComment", { index: 1, body: "on the old issue" }],
  ["issueEditIssue", { index: ISSUE, state: "closed" }],
];
const leftovers = async (direct) =>
  (
    await Promise.all(["/labels", "/milestones?state=all", "/issues/comments"].map((path) => direct("GET", path)))
  ).flat();

test("20 processes racing on one key make one issue", { timeout: 180_000 }, async () => {
  const { call, titles } = await setUp();
  const create = () => call("issueCreateIssue", { title: "new" }, "--key", "k");
  const results = await Promise.all(Array.from({ length: 20 }, create));
  const { write_id, data } = await create();

  expect(await titles()).toEqual(["new", "old"]);
  expect(results.filter(({ replayed }) => replayed === false)).toHaveLength(1);
  for (const result of results)
    expect(result).toMatchObject(result.ok ? { write_id, data } : { error: { code: "WRITE_IN_PROGRESS", write_id } });
});

test("a batch that fails leaves nothing behind", async () => {
  const { batch, direct, titles } = await setUp();
  const { error } = await batch([...BUILD_UP, ["issueCreateLabel", { name: "x", color: "no colour" }]]);
  expect(error).toMatchObject({ code: "BATCH_FAILED", failed_op: 6, safe_to_retry: true, cause: { status: 422 } });
  expect([await titles(), await leftovers(direct)]).toEqual([["old"], []]);
});

test("a batch that succeeds is undone as one", async () => {
  const { batch, run, direct, titles } = await setUp();
  const { write_id } = await batch(BUILD_UP);
  expect(await leftovers(direct)).toHaveLength(4);
  expect((await run("undo", write_id)).ok).toBe(true);
  expect([await titles(), await leftovers(direct)]).toEqual([["old"], []]);
});

test("an edit is undone exactly", async () => {
  const { call, run, direct, old } = await setUp();
  const edit = { title: "new", body: "", state: "closed", assignees: [gitea.user] };
  const edited = await call("issueEditIssue", { index: old.number, ...edit });
  expect(edited).toMatchObject({ undoable: true, data: { title: "new", body: "", state: "closed" } });
  expect((await run("undo", edited.write_id)).ok).toBe(true);
  expect(await direct("GET", "/issues/1")).toEqual({ ...old, updated_at: expect.any(String) });
});

test("an edit that clears the fields it was not given is undone exactly", async () => {
  const { run } = await setUp();
  const before = await api("POST", "/orgs", { username: "acme", full_name: "Acme", description: "old" });
  const edited = await run("call", "gitea_orgEdit", { org: "acme", description: "new" });
  expect(edited.data.full_name).toBe("");
  await run("undo", edited.write_id);
  expect(await api("GET", "/orgs/acme")).toEqual(before);
});

test("an undo after somebody else's edit is refused", async () => {
  const { call, run, direct, titles } = await setUp();
  const writes = [
    await call("issueEditIssue", { index: 1, title: "mine" }),
    await call("issueCreateIssue", { title: "new" }),
  ];
  await direct("PATCH", "/issues/1", { title: "theirs" });
  await direct("POST", "/issues/2/comments", { body: "theirs" });
  for (const { write_id } of writes) expect((await run("undo", write_id)).error.code).toBe("UNDO_CONFLICT");
  expect(await titles()).toEqual(["new", "theirs"]);
});

test("undo deletes the very issue, not the one whose number is its id, and a retry is then stale", async () => {
  const { call, run, direct, titles, old } = await setUp();
  const create = () => call("issueCreateIssue", { title: "new" }, "--key", "k");
  const { write_id, data } = await create();
  for (let number = 3; number <= data.id; number++) await direct("POST", "/issues", { title: "other" });

  expect((await run("undo", write_id)).ok).toBe(true);
  expect((await create()).error.code).toBe("IDEMPOTENCY_KEY_STALE");
  expect(await titles()).toEqual([old.title, ...Array(data.id - 2).fill("other")]);
});

test("a new repository can be undone, and its key is stale once it is deleted in Gitea", async () => {
  const { run } = await setUp();
  const create = (name) => run("call", "gitea_createCurrentUserRepo", { name }, "--key", name);
  await run("undo", (await create("undone")).write_id);
  expect(await api("GET", `/repos/${gitea.user}/undone`)).toBeUndefined();

  await create("deleted");
  await api("DELETE", `/repos/${gitea.user}/deleted`);
  expect((await create("deleted")).error.code).toBe("IDEMPOTENCY_KEY_STALE");
});
