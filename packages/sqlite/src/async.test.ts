import { statSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { tempFolder } from "@toolrail/testing";
import { expect, onTestFinished, test } from "vitest";
import { asyncDatabase, openDatabase } from "./index.ts";

const migrations = ["CREATE TABLE notes (text TEXT UNIQUE)"];

/** A database, and a second connection that stands for another process. */
function setUp() {
  const file = join(tempFolder(), "notes.db");
  const other = openDatabase(file, { migrations });
  const database = asyncDatabase(file, { migrations });
  onTestFinished(() => void other.close());
  onTestFinished(database.close);
  const insert = (text) => database.sql("INSERT INTO notes VALUES (?)").run(text).changes;
  return {
    ...database,
    file,
    other,
    insert,
    add: (text, options?) => database.write(() => insert(text), options),
    count: () => database.read(() => database.sql("SELECT text FROM notes").all().length),
    committed: () => other.prepare("SELECT text FROM notes ORDER BY rowid").pluck().all(),
  };
}

test("changes that wait together share commits, in order, and each resolves only once it is committed", async () => {
  const { add, file, committed } = setUp();
  const texts = Array.from({ length: 200 }, (_, index) => `${index}`);
  await Promise.all(texts.map((text) => add(text).then(() => expect(committed()).toContain(text))));
  expect(committed()).toEqual(texts);
  // Each commit adds at least a page to the log.
  expect(statSync(`${file}-wal`).size).toBeLessThan(texts.length * 4096);
});

test.each([
  ["breaks a constraint", ["half", "a"], "UNIQUE"],
  ["does not fit on the disk", ["half", "b".repeat(100_000)], "the disk is full"],
])("a change that %s fails whole, and alone", async (_, texts, message) => {
  const { sql, write, add, insert, committed } = setUp();
  sql("PRAGMA max_page_count = 5").run();
  const [first, failed, last] = await Promise.allSettled([add("a"), write(() => texts.map(insert)), add("z")]);
  expect([first.value, last.value]).toEqual([1, 1]);
  expect(failed.reason.message).toContain(message);
  expect(committed()).toEqual(["a", "z"]);
});

test("while another process holds the write lock, reads go on, and each change waits until its own deadline", async () => {
  const { other, add, count, committed } = setUp();
  other.exec("BEGIN IMMEDIATE");
  const patient = add("patient");
  await expect(add("hasty", { wait_ms: 20 })).rejects.toThrow("another process keeps it locked");
  expect(await count()).toBe(0);
  other.exec("COMMIT");
  await patient;
  expect(committed()).toEqual(["patient"]);
});

test("opening waits without blocking while another process has the whole file", async () => {
  const { other, count } = setUp();
  other.exec("PRAGMA locking_mode = EXCLUSIVE; INSERT INTO notes VALUES ('theirs')");
  const counted = count();
  await nextTurn();
  other.close();
  expect(await counted).toBe(1);
});

test("closing commits the changes that wait, or rejects them if it cannot", async () => {
  const { other, add, close, committed } = setUp();
  const kept = add("kept");
  close();
  expect(committed()).toEqual(["kept"]);
  other.exec("BEGIN IMMEDIATE");
  const lost = add("lost");
  close();
  await expect(lost).rejects.toThrow("locked");
  expect(await kept).toBe(1);
});
