import { appendFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { memoryStores } from "@toolrail/gateway";
import { sqliteLedgerStore } from "@toolrail/idempotency/sqlite";
import { openDatabase } from "@toolrail/sqlite";
import { serveNotes, tempFolder } from "@toolrail/testing";
import { describe, expect, onTestFinished, test } from "vitest";
import { openHome } from "../index.ts";
import { checkApprovals, checkLargeReplies, checkNextParts } from "./test-utils.ts";

const add = (key) => ({ tool: "notes_add", args: { text: key }, idempotency_key: key });

const Sqlite = openDatabase(":memory:", { migrations: [] }).close().constructor;

function homeAt(folder) {
  const home = openHome({ folder, env: {} });
  onTestFinished(home.close);
  return home;
}

const sqliteStores = () => homeAt(tempFolder()).database.stores;

describe.each([
  ["memory", memoryStores],
  ["SQLite", sqliteStores],
])("in %s", (_, open) => {
  test("a caller's next parts push out its own oldest results, whole", () => checkNextParts(open()));
  test("a caller's pending approvals have a limit in bytes", () => checkApprovals(open()));
});

test("an evicted reply repeats no write and loses no undo", () => {
  const store = sqliteLedgerStore(join(tempFolder(), "ledger.db"), { reply_megabytes: 1 });
  onTestFinished(store.close);
  return checkLargeReplies(store);
});

test("a request that its caller's pending approvals leave no room for is refused, and says why", async () => {
  const { gateway, database } = homeAt((await serveNotes()).home);
  const large = { id: "a", caller: "local", fingerprint: "f", question: { calls: [] }, secret: "s".repeat(2 ** 23) };
  await database.stores.approvals.ask(large, 600);
  expect((await gateway.call({ tool: "notes_remove", args: { id: "1" } })).error).toMatchObject({
    code: "RATE_LIMITED",
    message: expect.stringContaining("8 MB"),
  });
});

test("doctor reports what the stores use, and what is free", async () => {
  const home = homeAt((await serveNotes()).home);
  await home.gateway.call(add("k"));
  const { message } = (await home.doctor()).data.find(({ check }) => check === "disk");
  expect(message).toMatch(/use [\d.]+ [KM]B \(.*ledger\.db \d+ KB.*\), and .*B is free/);
});

/** Takes the write lock of each database in a folder, as a process does that is suspended inside a commit. */
function lockAll(folder) {
  const names = readdirSync(folder).filter((name) => name.endsWith(".db"));
  const others = names.map((name) => new Sqlite(join(folder, name)).exec("BEGIN IMMEDIATE"));
  const unlock = () => others.map((other) => other.close());
  onTestFinished(() => void unlock());
  return unlock;
}

// The locks are held by this process, so a wait that blocked the event loop could never end in success.
test("while other processes hold every lock, reads and the health check go on, and the rest waits", async () => {
  const { home: folder, texts } = await serveNotes();
  const { gateway, database, paths } = homeAt(folder);
  const { write_id } = await gateway.call(add("first"));
  const unlock = [lockAll(paths.data), lockAll(paths.cache)];

  const written = gateway.call(add("second"));
  const undone = gateway.undo(write_id);
  expect(await gateway.call({ tool: "notes_get", args: { id: "1" } })).toMatchObject({ ok: true });
  expect(await gateway.call({ tool: "notes_get", args: { id: "absent" } })).toMatchObject({ error: { status: 404 } });
  expect((await gateway.operator.history({})).data).toHaveLength(1);
  await database.ping();
  expect(texts()).toEqual(["one", "two", "first"]);

  appendFileSync(join(paths.catalog, "notes.json"), "\n");
  const found = gateway.search({ query: "add a note" });
  await sleep(200);
  for (const each of unlock) each();
  expect(await Promise.all([written, undone, found])).toMatchObject([{ ok: true }, { ok: true }, { ok: true }]);
  expect(texts()).toEqual(["one", "two", "second"]);
});
