import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readLoopFile } from "@toolrail/loop-runtime";
import { commitAll, serve, tempFolder } from "@toolrail/testing";
import { expect, test, vi } from "vitest";
import { notesAt, serverWith } from "../test-utils.ts";

const files = (notify: object) => ({
  "config.yaml": JSON.stringify({ server: { notify } }),
  "catalog/notes.json": notesAt("http://127.0.0.1:9"),
});
const askToRemove = async ({ home }, id: string, caller = "buyer") =>
  (await home.gateway.call({ tool: "notes_remove", args: { id } }, { caller })).error.approval_id;
const until = (isMet) => vi.waitUntil(isMet, { timeout: 50_000 });

test("a webhook hears once of each approval and gate, however many servers share the home", async () => {
  const hook = await serve();
  const options = { folder: tempFolder(files({ url_env: "HOOK" })), env: { HOOK: `${hook.url}/path` } };
  const [server] = [await serverWith({}, options), await serverWith({}, options)];
  const id = await askToRemove(server, "a private argument", "<!channel> @all");
  await until(() => hook.requests.length > 0);
  const { text, url } = JSON.parse(hook.requests[0].body);
  expect([text, new URL(url).hash]).toEqual([`channel all asks for notes_remove: ${url}`, `#approvals/${id}`]);

  const loop = { goal: "Finish", checks: "false", agent: { command: "true" }, gates: "start" };
  const directory = commitAll(tempFolder({ "tidy.json": loop }));
  const { run_id } = await (await server.home.loops()).start(await readLoopFile(join(directory, "tidy.json")), {
    directory,
  });
  await until(() => hook.requests.some(({ body }) => body.includes(run_id)));
  expect(hook.requests.flatMap(({ body }) => JSON.parse(body).waiting)).toMatchObject([
    { kind: "approval", id, tools: ["notes_remove"] },
    { kind: "gate", id: run_id, loop: "tidy", gate: "start" },
  ]);
  expect(hook.requests[0].body).not.toContain("private");
});

test("a webhook that fails is logged without its address", async () => {
  const hook = await serve(() => ({ status: 500 }));
  const server = await serverWith(files({ url_env: "HOOK" }), { env: { HOOK: `${hook.url}/the-secret-part` } });
  await askToRemove(server, "1");
  const logged = await until(() => server.logs.find(({ event }) => event === "notify"));
  expect(logged).toEqual({ level: "error", event: "notify", ok: false, message: "The webhook in HOOK answered 500" });
});

test("a command gets the notification as data, and only the variables that are passed to it", async () => {
  const command = 'cat > input; echo "$TOOLRAIL_NOTIFY_TEXT" > text; env > variables';
  const env = { PATH: process.env.PATH, PASSED: "yes", API_KEY: "kept back" };
  const server = await serverWith(files({ command, pass_env: "PASSED" }), { env });
  const caller = '"; touch ran; $(touch ran)';
  await askToRemove(server, "1", caller);
  await until(() => server.logs.some(({ event, ok }) => event === "notify" && ok));
  const read = (name) => readFileSync(join(server.home.paths.root, name), "utf8");
  expect(JSON.parse(read("input"))).toMatchObject({ text: read("text").trim(), waiting: [{ caller }] });
  expect(read("variables")).toContain("PASSED=yes");
  expect(read("variables")).not.toMatch(/API_KEY|TOKEN/);
  expect(existsSync(join(server.home.paths.root, "ran"))).toBe(false);
});

test.each([
  [{}, "needs either command or url_env"],
  [{ url_env: "https://hooks.example/secret" }, "must be the name of a variable"],
])("the server does not start with notify: %j", async (notify, message) => {
  await expect(serverWith(files(notify))).rejects.toThrow(message);
});
