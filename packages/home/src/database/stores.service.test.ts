import { once } from "node:events";
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { taskStoreContract } from "@toolrail/a2a-adapter/contract";
import { postgresTaskStore } from "@toolrail/a2a-adapter/postgres";
import { sqliteTaskStore } from "@toolrail/a2a-adapter/sqlite";
import {
  activityStoreContract,
  approvalStoreContract,
  continuationStoreContract,
  gradeStoreContract,
} from "@toolrail/gateway/contract";
import { postgresStores } from "@toolrail/gateway/postgres";
import { sqliteStores } from "@toolrail/gateway/sqlite";
import { createLedger } from "@toolrail/idempotency";
import { guardStoreContract, ledgerStoreContract } from "@toolrail/idempotency/contract";
import { postgresLedgerStore } from "@toolrail/idempotency/postgres";
import { sqliteDeliveries } from "@toolrail/loop-runtime/deliveries";
import { postgresDeliveries } from "@toolrail/loop-runtime/postgres";
import { openPostgres } from "@toolrail/postgres";
import { cliIn, serveNotes, tempFolder } from "@toolrail/testing";
import { startPostgres } from "@toolrail/testing/postgres";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { openHome } from "../index.ts";
import { checkApprovals, checkLargeReplies, checkNextParts } from "./test-utils.ts";

const patiently = { timeout: 30_000, interval: 100 };
const add = (key) => ({ tool: "notes_add", args: { text: "new" }, idempotency_key: key });

let server: Awaited<ReturnType<typeof startPostgres>>;
beforeAll(async () => {
  server = await startPostgres();
});
afterAll(() => server?.stop());

function poolAt(url) {
  const postgres = openPostgres(url);
  onTestFinished(postgres.close);
  return postgres;
}
function homeAt(folder, url?) {
  const home = openHome({ folder, env: { TOOLRAIL_DATABASE_URL: url } });
  onTestFinished(home.close);
  return home;
}
const catalogOf = (home) => readFileSync(join(home, "catalog", readdirSync(join(home, "catalog"))[0]), "utf8");
const empty = (name) => async () => postgresStores(poolAt(await server.emptyUrl()))[name];

describe.each([
  ["ledger", ledgerStoreContract(empty("ledger"))],
  ["guard", guardStoreContract(empty("guard"))],
  ["approval", approvalStoreContract(empty("approvals"))],
  ["continuation", continuationStoreContract(empty("continuations"))],
  ["activity", activityStoreContract(empty("activity"))],
  ["grade", gradeStoreContract(empty("grades"))],
  ["task", taskStoreContract(async () => postgresTaskStore(poolAt(await server.emptyUrl())))],
])("the PostgreSQL %s store", (_, contract) => {
  for (const [name, check] of Object.entries(contract)) test(name, check);
});

test.each([
  ["next parts", checkNextParts],
  ["pending approvals", checkApprovals],
])("a caller's %s are limited in bytes", async (_, check) => check(postgresStores(poolAt(await server.emptyUrl()))));

test("an evicted reply repeats no write and loses no undo", async () =>
  checkLargeReplies(postgresLedgerStore(poolAt(await server.emptyUrl()), { reply_megabytes: 1 })));

test("replicas that claim and update the same keys in opposite orders send each write once", async () => {
  const url = await server.emptyUrl();
  const stores = [1, 2, 3].map(() => postgresStores(poolAt(url)).ledger);
  const keys = Array.from({ length: 150 }, (_, index) => `${index}`);
  const onEach = (items, work) =>
    Promise.all(stores.flatMap((store, at) => (at % 2 ? items.toReversed() : items).map((item) => work(store, item))));
  await Promise.all(stores.map((store) => store.now()));
  const sent = [];
  const results = await onEach(keys, (store, key) =>
    createLedger({ store }).write({ key, tool: "t", args: {}, send: async () => sent.push(key) }),
  );
  expect(results.filter(({ error }) => error && error.code !== "WRITE_IN_PROGRESS")).toEqual([]);
  expect(sent.sort()).toEqual(keys.toSorted());
  const swaps = await onEach(await stores[0].list({ limit: 999 }), (store, record) =>
    store.swap(record.id, record.revision, { ...record, revision: record.revision + 1 }),
  );
  expect(swaps.filter(Boolean)).toHaveLength(keys.length);
});

test("a sign-in of any length comes back as it was stored", async () => {
  const connections = await homeAt(tempFolder(), await server.emptyUrl()).database.openConnections();
  const [id, record] = ['["notes","bo"]', "x".repeat(5000)];
  await connections.put(id, record);
  expect([await connections.ids(), await connections.get(id)]).toEqual([[id], record]);
  expect(await connections.swap(id, record, undefined)).toBe(true);
});

test("doctor reports what the tables use", async () => {
  const home = homeAt((await serveNotes()).home, await server.emptyUrl());
  await home.gateway.call(add("k"));
  const messages = (await home.doctor()).data.map(({ message }) => message);
  expect(messages).toContainEqual(expect.stringMatching(/PostgreSQL use \d+ KB \(toolrail_writes \d+ KB/));
});

test("replicas that start together migrate once, and an older release is refused", async () => {
  const url = await server.emptyUrl();
  const migrations = ["CREATE TABLE runs (n integer)", "INSERT INTO runs VALUES (1)"];
  const runsSeen = (scripts) => poolAt(url).tables("runs", scripts).query("SELECT n FROM runs");
  expect(await Promise.all(Array(6).fill(migrations).map(runsSeen))).toEqual(Array(6).fill([{ n: 1 }]));
  await expect(runsSeen(migrations.slice(0, 1))).rejects.toThrow("format version 2");
});

test("keys that PostgreSQL's text cannot hold stay apart, and replay", async () => {
  const ledger = createLedger({ store: await empty("ledger")() });
  const keys = ["a\0", "a\\u0000", "\ud800", "\ud801", "\0".repeat(255), "\0".repeat(254)];
  for (const replayed of [false, true]) {
    for (const key of keys) {
      const result = await ledger.write({ key, tool: "t", args: {}, send: async () => key });
      expect(result).toMatchObject({ data: key, replayed });
    }
  }
});

test("a delivery is added by one replica and taken by one", async () => {
  const url = await server.emptyUrl();
  const replicas = [1, 2, 3].map(() => postgresDeliveries(poolAt(url)));
  const delivery = { webhook: "w", digest: "d", id: "1", payload: { text: "\0" } };
  expect((await Promise.all(replicas.map((store) => store.add(delivery)))).filter(Boolean)).toEqual([true]);
  expect((await Promise.all(replicas.map((store) => store.take("w")))).filter(Boolean)).toEqual([delivery]);
  await replicas[0].putBack(delivery);
  expect(await replicas[1].countWaiting("w")).toBe(1);
  await replicas[1].markStarted(delivery, "r_1");
  expect(await replicas[2].find({ ...delivery, digest: "other" })).toEqual({ run_id: "r_1" });
});

test("a process id that this machine lacks does not end another replica's lease", async () => {
  const store = await empty("ledger")();
  const write = (send) => createLedger({ store }).write({ key: "k", tool: "t", args: {}, send });
  const { data } = await write(async ({ write_id }) => {
    const record = await store.get(write_id);
    await store.swap(write_id, record.revision, { ...record, lease: { ...record.lease, pid: 2 ** 30 } });
    return write(async () => "again");
  });
  expect(data.error.code).toBe("WRITE_IN_PROGRESS");
});

test("a write whose record was committed, but never acknowledged, is not sent and frees its key", async () => {
  const url = new URL(await server.emptyUrl());
  const port = Number(url.port);
  let cuts = 1;
  const proxy = createServer((near) => {
    const far = connect(port, "127.0.0.1").on("error", () => {});
    near.on("error", () => {}).pipe(far);
    far.on("data", (bytes) => {
      const isCut = bytes.includes("INSERT 0 1") && bytes.includes("w_") && cuts-- > 0;
      return isCut ? near.destroy() : near.write(bytes);
    });
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  url.port = proxy.address().port;
  const { home, requests } = await serveNotes();
  const { gateway } = homeAt(home, url.href);
  expect(await gateway.call(add("k"))).toMatchObject({ error: { code: "LEDGER_UNAVAILABLE" } });
  expect(requests).toEqual([]);
  await vi.waitFor(async () => expect(await gateway.call(add("k"))).toMatchObject({ replayed: false }), patiently);
});

test("while the database is down, reads go on and writes are not sent; then all catches up", async () => {
  const notes = await serveNotes((response) => server.crash().then(() => response.end("{}")));
  const { gateway } = homeAt(notes.home, await server.emptyUrl());
  const inFlight = { ...add("first"), args: { text: "hang" } };
  try {
    expect(await gateway.call(inFlight)).toMatchObject({ ok: true, warnings: [expect.stringContaining("record")] });
    for (const write of [add("k"), { tool: "notes_remove", args: { id: "1" } }]) {
      const refused = await gateway.call(write);
      expect(refused).toMatchObject({ error: { code: "LEDGER_UNAVAILABLE", safe_to_retry: true } });
      expect(JSON.stringify(refused)).not.toContain("unshown");
    }
    expect(await gateway.call({ tool: "notes_get", args: { id: "1" } })).toMatchObject({ ok: true });
    expect(await gateway.search({ query: "add a note" })).toMatchObject({ ok: true });
  } finally {
    await server.restart();
  }
  expect(await gateway.call(add("k"))).toMatchObject({ ok: true, replayed: false });
  await vi.waitFor(async () => expect(await gateway.call(inFlight)).toMatchObject({ replayed: true }), patiently);
  expect(notes.texts()).toEqual(["one", "two", "hang", "new"]);
});

test("a copied home's keys replay and its writes can be undone, and a second copy adds nothing", async () => {
  const [{ home, texts }, url] = [await serveNotes(), await server.emptyUrl()];
  const [before, after] = [homeAt(home), homeAt(home, url)];
  const { write_id } = await before.gateway.call(add("old"));
  const taken = await before.gateway.call(add("both"));
  await homeAt(tempFolder({ "catalog/notes.json": catalogOf(home) }), url).gateway.call(add("both"));
  const data = join(home, "data");
  const [stores, tasks, deliveries] = [
    sqliteStores(data),
    sqliteTaskStore(join(data, "tasks.db")),
    sqliteDeliveries(data),
  ];
  await stores.grades.put([{ name: "notes_get", grade: "ungraded" }]);
  await tasks.insert({
    id: "t",
    caller: "a",
    message_id: "m",
    context_id: "c",
    state: "failed",
    revision: 1,
    updated_at: 1,
  });
  await deliveries.add({ webhook: "w", digest: "d", payload: {} });
  for (const store of [stores, tasks, deliveries]) store.close();

  const { result } = await cliIn(home, { TOOLRAIL_DATABASE_URL: url })("copy-to-database");
  const conflicts = [taken.write_id];
  expect(result.data).toEqual({ writes: 1, grades: 1, tasks: 1, deliveries: 1, connections: 0, conflicts });
  expect((await after.copyToDatabase()).data).toEqual({
    writes: 0,
    grades: 0,
    tasks: 0,
    deliveries: 0,
    connections: 0,
    conflicts,
  });
  expect(await after.gateway.call(add("old"))).toMatchObject({ replayed: true, write_id });
  expect(await after.gateway.undo(write_id)).toMatchObject({ ok: true });
  expect(texts()).toHaveLength(4);
  expect(await after.gateway.call(add("new"))).toMatchObject({ replayed: false });
});

const refusal = (advice) => ({
  error: { code: "LEDGER_UNAVAILABLE", safe_to_retry: true, next_step: expect.stringContaining(advice) },
});

test("writes that were not copied hold back all others until they are, to that database", async () => {
  const [{ home, texts }, url] = [await serveNotes(), await server.emptyUrl()];
  const { write_id } = await homeAt(home).gateway.call(add("k"));
  const moved = homeAt(home, url);
  expect(await moved.gateway.call(add("k"))).toMatchObject(refusal("toolrail copy-to-database"));
  expect(await moved.gateway.batch({ ops: [{ tool: "notes_add", args: { text: "a" } }] })).toMatchObject(
    refusal("copy"),
  );
  expect((await moved.doctor()).error.message).toContain("toolrail copy-to-database");
  await expect(moved.database.ping()).rejects.toThrow("ledger.db");
  expect(await moved.gateway.call({ tool: "notes_get", args: { id: "1" } })).toMatchObject({ ok: true });

  await homeAt(home, url).copyToDatabase();
  expect(await moved.gateway.call(add("k"))).toMatchObject({ replayed: true, write_id });
  expect(await homeAt(home, await server.emptyUrl()).gateway.call(add("k"))).toMatchObject(refusal("copy"));
  expect(texts()).toEqual(["one", "two", "new"]);

  // As retention will in time.
  await poolAt(url).tables("test", []).query("DELETE FROM toolrail_writes");
  expect(await homeAt(home, url).gateway.call(add("later"))).toMatchObject({ replayed: false });
});

test("a home whose writes are in the database makes none on SQLite, until a person says so", async () => {
  const [{ home, texts }, url] = [await serveNotes(), await server.emptyUrl()];
  const first = homeAt(home);
  await first.gateway.call(add("unwanted"));
  await first.close();
  const [moved, unset] = [homeAt(home, url), homeAt(home)];
  expect(await moved.gateway.call(add("k"))).toMatchObject(refusal("move that file away"));
  renameSync(join(home, "data/ledger.db"), join(home, "old.db"));
  expect(await moved.gateway.call(add("k"))).toMatchObject({ replayed: false });

  expect(await unset.gateway.call(add("k"))).toMatchObject(refusal("ledger-in-database"));
  expect((await unset.doctor()).error.message).toContain("TOOLRAIL_DATABASE_URL");
  expect(texts()).toHaveLength(4);
  rmSync(join(home, "data/ledger-in-database"));
  expect(await unset.gateway.call(add("back"))).toMatchObject({ replayed: false });
  expect(await homeAt(home, url).gateway.call(add("back"))).toMatchObject(refusal("copy"));
});

test("a write on SQLite beside an idle server is not made again by it, nor undone in two ledgers", async () => {
  const [{ home, texts }, url] = [await serveNotes(), await server.emptyUrl()];
  const [idle, unset] = [homeAt(home, url), homeAt(home)];
  expect(await idle.database.ping()).toBeUndefined();
  const { write_id } = await unset.gateway.call(add("k"));
  expect(await idle.gateway.call(add("k"))).toMatchObject(refusal("toolrail copy-to-database"));

  await idle.copyToDatabase();
  expect((await unset.gateway.undo(write_id)).error.next_step).toContain("ledger-in-database");
  expect(texts()).toEqual(["one", "two", "new"]);
  expect(await idle.gateway.undo(write_id)).toMatchObject({ ok: true });
});

test("a write undone while the home was back on SQLite is not undone again in the database", async () => {
  const [{ home, texts }, url] = [await serveNotes(), await server.emptyUrl()];
  const unset = homeAt(home);
  const [here, there] = [await unset.gateway.call(add("here")), await unset.gateway.call(add("there"))];
  await homeAt(home, url).copyToDatabase();
  await homeAt(home, url).gateway.undo(there.write_id);
  rmSync(join(home, "data/ledger-in-database"));
  expect(await unset.gateway.undo(here.write_id)).toMatchObject({ ok: true });

  const moved = homeAt(home, url);
  expect((await moved.gateway.undo(here.write_id)).data.state).toBe("not_found");
  expect(await moved.gateway.call(add("here"))).toMatchObject(refusal("copy-to-database"));
  expect((await moved.copyToDatabase()).data.writes).toBe(1);
  expect((await moved.copyToDatabase()).data.writes).toBe(0);
  const { data } = await moved.gateway.operator.history({});
  expect(data.map(({ state }) => state)).toEqual(["undone", "undone"]);
  expect(await moved.gateway.call(add("here"))).toMatchObject({ ok: false });
  expect(texts()).toEqual(["one", "two"]);
});

test("a write is not resolved in a file that the home has left", async () => {
  const [{ home }, url] = [await serveNotes(), await server.emptyUrl()];
  const unset = homeAt(home);
  const { write_id } = await unset.gateway.call(add("k"));
  const { ledger, close } = sqliteStores(join(home, "data"));
  onTestFinished(close);
  const record = await ledger.get(write_id);
  await ledger.swap(write_id, record.revision, { ...record, state: "unknown", revision: record.revision + 1 });
  await homeAt(home, url).copyToDatabase();
  expect((await unset.gateway.operator.resolve({ write_id, outcome: "succeeded" })).error.next_step).toContain(
    "ledger-in-database",
  );
  expect(await unset.gateway.operator.history({})).toMatchObject({ data: [{ state: "unknown" }] });
});

test("a fault in the database's set-up is given its fix, and is safe to retry", async () => {
  const url = (await server.emptyUrl()).split("?")[0];
  const { query } = poolAt(await server.emptyUrl()).tables("test", []);
  await query("CREATE USER guest; CREATE USER locked PASSWORD 'other'");
  const [{ hba_file }] = await query("SHOW hba_file");
  writeFileSync(hba_file, `host all locked 127.0.0.1/32 scram-sha-256\n${readFileSync(hba_file, "utf8")}`);
  await query("SELECT pg_reload_conf()");
  const fixes = [
    [url.replace("tester", "guest"), "OWNER TO"],
    [url.replace("tester", "nobody"), "Correct the user"],
    [url.replace(/postgres$/, "absent"), "CREATE DATABASE"],
    [`${url}?sslmode=verify-full`, "Turn ssl on"],
    [`${url}?options=-csearch_path%3Dabsent`, "Create the schema"],
    [url.replace("tester", "locked"), "user and password"],
    [url.replace(/tester:[^@]*/, "locked"), "user and password"],
  ];
  for (const [wrong, fix] of fixes) {
    const home = homeAt(tempFolder(), wrong);
    const results = [await home.gateway.operator.history({}), await home.copyToDatabase(), await home.doctor()];
    const error = { code: "DATABASE_UNAVAILABLE", safe_to_retry: true, next_step: expect.stringContaining(fix) };
    expect(results).toMatchObject([{ error }, { error }, { error: { message: expect.stringContaining(fix) } }]);
    expect(JSON.stringify(results)).not.toContain("unshown");
  }
});

test.each([
  "postgres://me:12/unshown@127.0.0.1/db",
  "postgres://me:un#shown@127.0.0.1/db",
  "mysql://me:unshown@127.0.0.1",
])("%s is refused without being shown", async (url) => {
  const result = await homeAt((await serveNotes()).home, url).copyToDatabase();
  expect(result.error.code).toBe("INVALID_CONFIG");
  expect(JSON.stringify(result)).not.toContain("shown");
});
