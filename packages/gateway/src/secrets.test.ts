import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startMockModel } from "@toolrail/example-mock-model";
import { createLedger, fingerprint } from "@toolrail/idempotency";
import { createCipher, homeKeys } from "@toolrail/schema-core/secrets";
import { filesHolding, serve, tempFolder, whileReadOnly } from "@toolrail/testing";
import { askA2a, openHome } from "@toolrail/testing/home";
import { describe, expect, onTestFinished, test } from "vitest";
import { sqliteStores } from "./sqlite.ts";

const [PASSWORD, OLD, MINTED] = ["correct-horse-42", "old-battery-staple", "tok_9f8e7d6c5b4a3210"];
const KEY = { TOOLRAIL_SECRET_KEY: "one key that replicas share" };
const OTHER_KEY = { TOOLRAIL_SECRET_KEY: "quite another secret key" };
const MASK = "[masked]";
const BEGIN = "-----BEGIN RSA PRIVATE KEY-----\n";

const text = { type: "string" };
const hidden = { type: "string", format: "password" };
const json = (properties) => ({ content: { "application/json": { schema: { type: "object", properties } } } });
const operation = (operationId, body?, reply = {}) => ({
  operationId,
  ...(body && { requestBody: json(body) }),
  responses: { 200: { description: "OK", ...json(reply) } },
});
const named = [{ name: "name", in: "path", required: true, schema: text }];
const user = { name: text, phrase: hidden, bio: text };
const document = {
  openapi: "3.1.0",
  info: { title: "App" },
  paths: {
    "/users": { post: operation("addUser", user) },
    "/users/{name}": {
      parameters: named,
      get: operation("getUser", undefined, user),
      patch: operation("editUser", user, user),
      delete: operation("removeUser", { phrase: hidden }),
    },
    "/sessions": { post: operation("openSession", { name: text }), get: operation("listSessions") },
    "/codes": { post: operation("issueCode", { name: text }, { code: hidden }) },
    "/secrets/{name}": { parameters: named, post: operation("put", { data: { type: "object" } }) },
    "/delete": { post: operation("deleteSecret", { SecretId: text, ids: {}, key: text, userId: text, code: text }) },
    "/notes": { post: operation("addNote", { text, extra: {} }) },
  },
};

/** A home over an API that keeps passwords and mints tokens. `open` stands for a restart, or for another replica. */
async function setUp(settings = {}) {
  const ann = { name: "ann", phrase: OLD, bio: "" };
  const api = await serve(({ method, url, body }) => {
    const sent = body ? JSON.parse(body) : {};
    if (sent.name === "weak") return { status: 422, json: { message: `${sent.phrase} is too weak` } };
    if (sent.name === "lost") return { status: 504, json: { message: `timed out with ${sent.phrase}` } };
    if (url === "/users/ann") return { json: method === "PATCH" ? Object.assign(ann, sent) : ann };
    if (url === "/codes") return { json: { code: MINTED } };
    if (url !== "/sessions") return { json: { done: true } };
    const session = (index) => ({ index, access_token: `${MINTED}${index}` });
    return { json: method === "POST" ? session("") : Array.from({ length: 3000 }, (_, index) => session(index)) };
  });
  const tools = { listSessions: { cache_seconds: 60 }, ...settings.tools };
  const folder = tempFolder({
    "app.json": document,
    "catalog/app.yaml": JSON.stringify({
      namespace: "app",
      openapi: "../app.json",
      base_url: api.url,
      ...settings,
      tools,
    }),
  });
  const open = (env = {}, at = folder) => {
    const home = openHome({ folder: at, env });
    onTestFinished(home.close);
    const { gateway } = home;
    return {
      home,
      gateway,
      call: (tool, args, more = {}) => gateway.call({ tool: `app_${tool}`, args, ...more }),
      history: async () => (await gateway.operator.history({})).data,
    };
  };
  const writes = () => api.requests.filter(({ method }) => method !== "GET").length;
  const leaks = (...more) => filesHolding(join(folder, "data"), [PASSWORD, OLD, MINTED, ...more]);
  return { ...open(), open, folder, ann, api, writes, leaks, keyFile: join(folder, "secret.key") };
}

const newUser = { name: "bob", phrase: PASSWORD };
const once = { idempotency_key: "k" };

describe("the history masks", () => {
  test("an argument that its schema calls a password, and keeps no hash that would confirm a guess", async () => {
    const { call, history, leaks, api, keyFile } = await setUp();
    await call("addUser", newUser);
    expect(JSON.parse(api.requests.find(({ method }) => method === "POST").body)).toEqual(newUser);
    expect((await history())[0].args).toEqual({ name: "bob", phrase: MASK });
    expect(leaks(fingerprint(["app_addUser", newUser]))).toEqual([]);
    expect(statSync(keyFile).mode & 0o777).toBe(0o600);
  });

  test("all that a tool about secrets is given, but not which object it was", async () => {
    const { call, history, leaks } = await setUp();
    await call("put", { name: "db", data: { name: PASSWORD, port: 5432 } });
    expect((await history())[0].args).toEqual({ name: "db", data: { name: MASK, port: MASK } });
    expect(leaks()).toEqual([]);
  });

  test.each([
    [{ adminPassword: PASSWORD }, { adminPassword: MASK }],
    [{ "X-API-Key": PASSWORD }, { "X-API-Key": MASK }],
    [{ CLIENT_SECRET: PASSWORD }, { CLIENT_SECRET: MASK }],
    [{ password_confirmation: PASSWORD }, { password_confirmation: MASK }],
    [{ secret_id: PASSWORD }, { secret_id: MASK }],
    [{ pin: 1234 }, { pin: MASK }],
    [{ credentials: { any: [PASSWORD] } }, { credentials: { any: [MASK] } }],
    [[{ name: "DB_PASSWORD", value: PASSWORD }], [{ name: "DB_PASSWORD", value: MASK }]],
    [
      { kind: "Secret", stringData: { a: PASSWORD } },
      { kind: "Secret", stringData: { a: MASK } },
    ],
    [`${BEGIN}Proc-Type: 4\n${MINTED}\n${MINTED}\nAb==\n-----END`, `${BEGIN}Proc-Type: 4\n${MASK}\n-----END`],
    [`${BEGIN}${MINTED};\nDROP TABLE users`, `${BEGIN}${MASK};\nDROP TABLE users`],
    [[{ Key: "DB_PASSWORD", Value: PASSWORD }], [{ Key: "DB_PASSWORD", Value: MASK }]],
    [[{ header: "X-Api-Key", value: PASSWORD }], [{ header: "X-Api-Key", value: MASK }]],
    [`Authorization: Basic ${PASSWORD}`, `Authorization: Basic ${MASK}`],
    [`db_password: ${PASSWORD}\r\nsecret: "${OLD}"\nport: 1`, `db_password: ${MASK}\r\nsecret: "${MASK}"\nport: 1`],
    [`postgres://app:${PASSWORD}@db/app`, `postgres://app:${MASK}@db/app`],
    [`https://hooks.example/a?b=1&token=${PASSWORD}`, `https://hooks.example/a?b=1&token=${MASK}`],
    [`{"password": "${PASSWORD}"}`, `{"password":"${MASK}"}`],
    [
      { pwd: PASSWORD, hint: `It is ${PASSWORD}.` },
      { pwd: MASK, hint: `It is ${MASK}.` },
    ],
  ])("%j", async (extra, shown) => {
    const { call, history, leaks } = await setUp();
    await call("addNote", { extra });
    expect([(await history())[0].args, leaks()]).toEqual([{ extra: shown }, []]);
  });

  test("nothing that only sounds like a secret, and then no key is made", async () => {
    const { call, history, keyFile } = await setUp();
    const extra = {
      ...{ max_tokens: 5, pageToken: "a", secretName: "b", key: "c", secretary: "d", has_password: true },
      ...{ next_page_token: "e", maxOutputTokens: "500", secret_scanning: "on", text: "Lost password: ask Ann" },
    };
    await call("addNote", { extra });
    expect([(await history())[0].args, existsSync(keyFile)]).toEqual([{ extra }, false]);
  });

  test.each([
    [{ sensitive: true }, MASK, MASK],
    [{ tools: { addNote: { sensitive: true } } }, MASK, MASK],
    [{ sensitive: true, tools: { addNote: { sensitive: false } } }, "plain", MASK],
    [{ tools: { put: { sensitive: false } } }, "plain", "plain"],
  ])("as the schema file says: %j", async (settings, note, data) => {
    const { call, history } = await setUp(settings);
    await call("addNote", { text: "plain" });
    await call("put", { name: "db", data: { a: "plain" } });
    expect((await history()).map(({ args }) => args)).toEqual([{ name: "db", data: { a: data } }, { text: note }]);
  });

  test("a code that a tool about secrets is given, while a person sees which objects they are asked about", async () => {
    const { call, gateway, leaks } = await setUp();
    const objects = { SecretId: "prod/db", ids: [7, 8], userId: "ann" };
    await call("deleteSecret", { ...objects, key: OLD, code: PASSWORD });
    const [{ question }] = (await gateway.operator.waiting({})).data;
    expect([question.calls[0].args, leaks()]).toEqual([{ ...objects, key: MASK, code: MASK }, []]);
  });

  test("an argument of a task that one of its steps sends as a password", async () => {
    const steps = [{ tool: "addUser", args: { name: "bob", phrase: { $from: "$args.words" } } }];
    const { call, history, leaks } = await setUp({
      tools: { enrol: { description: "Enrol", params: { words: text }, steps } },
    });
    expect((await call("enrol", { words: PASSWORD })).ok).toBe(true);
    expect([(await history())[0].args, leaks()]).toEqual([{ words: MASK }, []]);
  });

  test("the calls of a batch, and a token that one hands to another", async () => {
    const { gateway, history, leaks, api } = await setUp();
    const ops = [
      { tool: "app_addUser", args: newUser },
      { tool: "app_openSession", args: {} },
      { tool: "app_addNote", args: { text: { $from: "$prev.access_token" } } },
    ];
    const request = { ops, allow_irreversible: true, ...once };
    const first = await gateway.batch(request);
    expect(api.requests.at(-1).body).toContain(MINTED);
    expect((await history())[0].args[0].args).toEqual({ name: "bob", phrase: MASK });
    expect(await gateway.batch(request)).toMatchObject({ replayed: true, data: first.data });
    expect(leaks()).toEqual([]);
  });
});

describe("no store holds", () => {
  test.each([
    ["openSession", { access_token: MINTED }],
    ["issueCode", { code: MINTED }],
  ])("what %s minted, which a replay still gives after a restart", async (tool, data) => {
    const { call, open, leaks, writes } = await setUp();
    expect((await call(tool, {}, once)).data).toMatchObject(data);
    expect(await open().call(tool, {}, once)).toMatchObject({ replayed: true, data });
    expect([leaks(), writes()]).toEqual([[], 1]);
  });

  test("the tokens of a long read, in its next parts or the cache, even once select has dropped their names", async () => {
    const { call, open, leaks, api } = await setUp();
    await call("listSessions", {});
    const first = await open().call("listSessions", {}, { select: "[].access_token" });
    const second = await open().gateway.next(first.next);
    expect([first.cached, api.requests.length]).toEqual([true, 1]);
    expect(second.data[0]).toBe(`${MINTED}${first.data.length}`);
    expect(leaks()).toEqual([]);
  });

  test.each(["list", "map"])("a secret at the very end of a long %s, which is searched in many steps", async (kind) => {
    const { call, leaks } = await setUp();
    const rows = [...Array.from({ length: 15_000 }, (_, id) => ({ id })), { inner: [{ password: PASSWORD }] }];
    expect((await call("addNote", { extra: kind === "list" ? rows : { ...rows } })).ok).toBe(true);
    expect(leaks()).toEqual([]);
  });

  test("the password that an update replaced, which undo puts back", async () => {
    const { call, open, ann, leaks } = await setUp();
    const { write_id } = await call("editUser", { name: "ann", phrase: PASSWORD });
    expect(ann.phrase).toBe(PASSWORD);
    expect((await open().gateway.undo(write_id)).ok).toBe(true);
    expect([ann.phrase, leaks()]).toEqual([OLD, []]);
  });

  test("a password that an error repeats, and the repeat guard still stops the call", async () => {
    const { call, history, leaks } = await setUp();
    const weak = { ...newUser, name: "weak" };
    for (let count = 0; count < 3; count++) await call("addUser", weak);
    expect((await call("addUser", weak)).error.code).toBe("REPEATED_FAILURE");
    await call("addUser", { ...newUser, name: "lost" });
    expect(JSON.stringify(await history())).not.toContain(PASSWORD);
    expect(leaks(fingerprint(["local", "app_addUser", [weak, undefined]]))).toEqual([]);
  });

  test("a password that waits for approval, which covers that password alone", async () => {
    const { call, gateway, leaks } = await setUp();
    const { approval_id: id } = (await call("removeUser", newUser)).error;
    const question = { calls: [{ tool: "app_removeUser", args: { name: "bob", phrase: MASK } }] };
    expect((await gateway.operator.waiting({})).data).toMatchObject([{ id, question }]);
    await gateway.operator.answer({ id, granted: true });
    expect((await call("removeUser", { ...newUser, phrase: OLD })).error.code).toBe("CONFIRMATION_REQUIRED");
    expect((await call("removeUser", newUser)).ok).toBe(true);

    const asked = [];
    await gateway.call({ tool: "app_removeUser", args: newUser }, { confirm: async (each) => !asked.push(each) });
    expect(asked).toEqual([question]);
    expect((await call("removeUser", newUser)).error.refused).toBe(true);
    expect(leaks()).toEqual([]);
  });

  test("the secrets of an A2A task, which its caller can still get", async () => {
    const { home, leaks } = await setUp();
    const data = { skill: "call", tool: "app_openSession", args: {}, select: "access_token" };
    const message = (data, messageId) => ({ message: { messageId, role: "ROLE_USER", parts: [{ data }] } });
    await askA2a(home, "SendMessage", message({ skill: "call", tool: "app_addUser", args: newUser }, "1"));
    const { task } = (await askA2a(home, "SendMessage", message(data, "2"))).result;
    expect(JSON.stringify(await askA2a(home, "GetTask", { id: task.id }))).toContain(MINTED);
    expect(leaks()).toEqual([]);
  });

  test("the secrets of an agent's run, which its model sees and a person does not", async () => {
    const { home, folder, leaks } = await setUp();
    const moves = [
      { calls: [["call", { tool: "app_addUser", args: newUser }]] },
      { calls: [["call", { tool: "app_openSession", args: {}, select: "access_token" }]] },
      { calls: [["remember", { text: `The token is ${MINTED}` }]] },
      { text: `Use ${MINTED}` },
    ];
    const mock = await startMockModel(() => moves.shift());
    onTestFinished(mock.close);
    const models = { m: { provider: "openai", model: "m", base_url: mock.url } };
    writeFileSync(join(folder, "config.yaml"), JSON.stringify({ models }));
    const [agent, heard] = [await home.agent(), []];
    const task = { task: `Add bob with ${PASSWORD}`, run_id: "run", limits: { turns: 2 } };
    await agent.ask(task, {}, (step) => heard.push(step));
    const resumed = await agent.resume({ run_id: "run", limits: { turns: 9 } }, {}, (step) => heard.push(step));

    expect(resumed.data.answer).toBe(`Use ${MINTED}`);
    expect(JSON.stringify(mock.requests[2])).toContain(MINTED);
    const shown = (await agent.operator.show("run")).data;
    expect(shown).toMatchObject({ task: `Add bob with ${MASK}`, answer: `Use ${MASK}` });
    const file = join(folder, "set.yaml");
    const saved = await agent.operator.saveTask({ run_id: "run", file });
    expect(saved.data.task.task).toBe(shown.task);
    expect(saved.data.task.checks[0]).toEqual({ wrote: "app_addUser", args: { name: "bob" } });
    expect(saved.warnings).toContainEqual(expect.stringContaining(MASK));
    expect(readFileSync(file, "utf8")).not.toContain(PASSWORD);
    expect(JSON.stringify([heard, shown, await agent.operator.runs()])).not.toMatch(RegExp(`${PASSWORD}|${MINTED}`));
    expect(leaks()).toEqual([]);
  });

  test("what grading read", async () => {
    const { home, leaks, api } = await setUp();
    const graded = await home.grade("app_listSessions");
    expect(api.requests.length).toBeGreaterThan(0);
    expect(JSON.stringify(graded)).not.toContain(MINTED);
    expect(leaks()).toEqual([]);
  });
});

describe("a write with a secret", () => {
  test("replays only for the same secret, and without a key is not sent twice", async () => {
    const { call, writes } = await setUp();
    await call("addUser", newUser, once);
    expect((await call("addUser", newUser, once)).replayed).toBe(true);
    expect((await call("addUser", { ...newUser, phrase: OLD }, once)).error.code).toBe("IDEMPOTENCY_KEY_MISMATCH");
    expect([(await call("addUser", newUser)).ok, writes()]).toEqual([false, 1]);
    expect((await call("addUser", { ...newUser, phrase: OLD })).ok).toBe(true);
  });

  test.each([true, false])("is not sent again without a key once sensitive is no longer %s", async (sensitive) => {
    const { call, open, folder, writes } = await setUp({ sensitive });
    await call("addUser", { name: "lost", bio: "b" });
    await call("addUser", { name: "bob", bio: "b" });
    await call("addUser", { name: "cy", bio: "b" }, once);
    const file = join(folder, "catalog/app.yaml");
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), sensitive: !sensitive }));
    const after = open();
    expect((await after.call("addUser", { name: "lost", bio: "b" })).error.code).toBe("OUTCOME_UNKNOWN");
    expect((await after.call("addUser", { name: "bob", bio: "b" })).error.code).toBe("DUPLICATE_WRITE");
    const ops = [{ tool: "app_addUser", args: { name: "bob", bio: "b" } }];
    expect((await after.gateway.batch({ ops, allow_irreversible: true })).error.code).toBe("DUPLICATE_WRITE");
    expect((await after.call("addUser", { name: "cy", bio: "b" }, once)).replayed).toBe(true);
    expect(writes()).toBe(3);
  });

  test.each([
    ["lost", {}],
    ["different", OTHER_KEY],
  ])("is never repeated or wrongly undone when the secret key is %s, and loses nothing", async (_, env) => {
    const { call, open, keyFile, writes, ann } = await setUp();
    const lost = { ...newUser, name: "lost" };
    await call("addUser", newUser, once);
    await call("openSession", {}, { idempotency_key: "minted" });
    await call("addUser", lost);
    const { write_id } = await call("editUser", { name: "ann", phrase: PASSWORD });
    const key = readFileSync(keyFile);
    rmSync(keyFile);

    const after = open(env);
    const mismatch = { cause: { code: "SECRET_KEY_MISMATCH" }, next_step: expect.stringContaining("secret.key") };
    expect((await after.call("addUser", newUser, once)).error).toMatchObject(mismatch);
    expect((await after.call("openSession", {}, { idempotency_key: "minted" })).error).toMatchObject(mismatch);
    expect((await after.call("addUser", lost)).error.code).toBe("OUTCOME_UNKNOWN");
    expect((await after.call("addUser", newUser)).ok).toBe(false);
    expect((await after.gateway.undo(write_id)).error.message).toContain("secret key");
    expect([(await after.history()).length, writes()]).toEqual([4, 4]);

    writeFileSync(keyFile, `\ufeff${key.toString().trim()}\r\n`);
    expect((await after.call("addUser", newUser, once)).replayed).toBe(true);
    expect([(await after.gateway.undo(write_id)).ok, ann.phrase]).toEqual([true, OLD]);
  });

  test("replays from a backup wherever TOOLRAIL_SECRET_KEY is the same, which no tool can send", async () => {
    const { open, folder, keyFile } = await setUp();
    const first = open(KEY);
    await first.call("openSession", {}, once);
    await first.home.close();
    const copy = tempFolder();
    cpSync(folder, copy, { recursive: true });
    expect((await open(KEY, copy).call("openSession", {}, once)).data.access_token).toBe(MINTED);
    expect(existsSync(keyFile)).toBe(false);

    const leaking = await setUp({ auth: { type: "bearer", env: "TOOLRAIL_SECRET_KEY" } });
    expect([(await leaking.open(KEY).call("addNote", {})).ok, leaking.writes()]).toEqual([false, 0]);
  });

  test("is not sent under a key that is too short", async () => {
    const { open, writes } = await setUp();
    const { error } = await open({ TOOLRAIL_SECRET_KEY: "short" }).call("addUser", newUser);
    expect([error.message, writes()]).toEqual([expect.stringContaining("at least 16 characters"), 0]);
  });

  test("is not sent if no key can be made, and a minted one is then not kept", async () => {
    const { call, folder, writes, leaks } = await setUp();
    await call("addNote", {});
    await whileReadOnly(folder, async () => {
      const data = join(folder, "data");
      for (const name of ["", ...readdirSync(data)]) chmodSync(join(data, name), 0o700);
      expect((await call("addUser", newUser)).error.next_step).toContain("set TOOLRAIL_SECRET_KEY");
      expect((await call("openSession", {}, once)).data.access_token).toBe(MINTED);
      expect(await call("openSession", {}, once)).toMatchObject({ replayed: true });
    });
    expect([writes(), leaks()]).toEqual([2, []]);
  });
});

test("records that were stored in the clear are masked when shown, and still replay, hold back and undo", async () => {
  const { call, open, folder, ann, writes } = await setUp();
  const lost = { ...newUser, name: "lost" };
  const { write_id } = await call("editUser", { name: "ann", phrase: PASSWORD });
  // The same records, as a release without encryption wrote them.
  const stores = sqliteStores(join(folder, "data"));
  onTestFinished(stores.close);
  const edit = await stores.ledger.get(write_id);
  const cipher = createCipher(homeKeys(folder, () => undefined));
  const [reply, inverse] = [edit.reply, edit.inverse].map(({ $sealed }) => cipher.decrypt($sealed, write_id));
  await stores.ledger.swap(write_id, edit.revision, {
    ...edit,
    args: { name: "ann", phrase: PASSWORD },
    reply,
    inverse,
  });
  const ledger = createLedger({ store: stores.ledger });
  const old = { tool: "app_addUser", account: edit.account };
  await ledger.write({ ...old, key: "k", args: newUser, send: async () => ({ ok: true, status: 200, data: 7 }) });
  await ledger.write({ ...old, args: lost, send: () => Promise.reject(new Error(`No answer to ${PASSWORD}`)) });
  rmSync(join(folder, "secret.key"));

  const now = open();
  expect((await now.history()).map(({ args }) => args.phrase)).toEqual([MASK, MASK, MASK]);
  expect((await now.history())[0].note).toBe(`No answer to ${MASK}`);
  expect(await now.call("addUser", newUser, once)).toMatchObject({ replayed: true, data: 7 });
  expect((await now.call("addUser", lost)).error.code).toBe("OUTCOME_UNKNOWN");
  expect(writes()).toBe(1);
  expect([(await now.gateway.undo(write_id)).ok, ann.phrase]).toEqual([true, OLD]);
});
