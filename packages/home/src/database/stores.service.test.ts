import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { taskStoreContract } from "@toolrail/a2a-adapter/contract";
import { postgresTaskStore } from "@toolrail/a2a-adapter/postgres";
import { sqliteTaskStore } from "@toolrail/a2a-adapter/sqlite";
import { approvalStoreContract, continuationStoreContract, gradeStoreContract } from "@toolrail/gateway/contract";
import { postgresStores } from "@toolrail/gateway/postgres";
import { sqliteStores } from "@toolrail/gateway/sqlite";
import { createLedger } from "@toolrail/idempotency";
import { guardStoreContract, ledgerStoreContract } from "@toolrail/idempotency/contract";
import { openPostgres } from "@toolrail/postgres";
import { cliIn, serveNotes } from "@toolrail/testing";
import { startPostgres } from "@toolrail/testing/postgres";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { openHome } from "../index.ts";
import { postgresDeliveries } from "../webhooks/postgres-store.ts";
import { sqliteDeliveries } from "../webhooks/store.ts";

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
const empty = (name) => async () => postgresStores(poolAt(await server.emptyUrl()))[name];

describe.each([
  ["ledger", ledgerStoreContract(empty("ledger"))],
  ["guard", guardStoreContract(empty("guard"))],
  ["approval", approvalStoreContract(empty("approvals"))],
  ["continuation", continuationStoreContract(empty("continuations"))],
  ["grade", gradeStoreContract(empty("grades"))],
  ["task", taskStoreContract(async () => postgresTaskStore(poolAt(await server.emptyUrl())))],
])("the PostgreSQL %s store", (_, contract) => {
  for (const [name, check] of Object.entries(contract)) test(name, check);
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
  await after.gateway.call(add("both"));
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
  expect(result.data).toEqual({ writes: 1, grades: 1, tasks: 1, deliveries: 1, conflicts });
  expect((await after.copyToDatabase()).data).toEqual({ writes: 0, grades: 0, tasks: 0, deliveries: 0, conflicts });
  expect(await after.gateway.call(add("old"))).toMatchObject({ replayed: true, write_id });
  expect(await after.gateway.undo(write_id)).toMatchObject({ ok: true });
  expect(texts()).toHaveLength(4);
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
