import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "@toolrail/testing";
import { expect, test } from "vitest";
import { lazyDatabase, openDatabase } from "./index.ts";

const first = "CREATE TABLE notes (text TEXT); INSERT INTO notes VALUES ('kept')";
const second = "ALTER TABLE notes ADD COLUMN author TEXT";
const newFile = () => join(tempFolder(), "data", "notes.db");

test("a new database is private, durable and in WAL mode", () => {
  const database = openDatabase(newFile(), { migrations: [first] });
  expect(statSync(database.name).mode & 0o777).toBe(0o600);
  expect(["journal_mode", "synchronous"].map((name) => database.pragma(name, { simple: true }))).toEqual(["wal", 2]);
});

test("only new migrations run, and a failed one changes nothing", () => {
  const file = newFile();
  openDatabase(file, { migrations: [first] }).close();
  expect(() => openDatabase(file, { migrations: [first, `${second}; NONSENSE`] })).toThrow();
  expect(
    openDatabase(file, { migrations: [first, second] })
      .prepare("SELECT * FROM notes")
      .all(),
  ).toEqual([{ text: "kept", author: null }]);
});

test("a newer format is refused and left as it was", () => {
  const file = newFile();
  openDatabase(file, { migrations: [first, second] }).close();
  const before = readFileSync(file);
  expect(() => openDatabase(file, { migrations: [first] })).toThrow("format version 2");
  expect(readFileSync(file)).toEqual(before);
});

test("a damaged file is named and kept, unless it may be lost", () => {
  const file = join(tempFolder({ "bad.db": "not a database".repeat(100) }), "bad.db");
  expect(() => openDatabase(file, { migrations: [] })).toThrow("bad.db is damaged");
  expect(
    openDatabase(file, { migrations: [first], durable: false })
      .prepare("SELECT * FROM notes")
      .all(),
  ).toHaveLength(1);
});

test("a lazy database makes no file until it is used", () => {
  const file = newFile();
  const { sql, close } = lazyDatabase(file, { migrations: [first] });
  expect(existsSync(file)).toBe(false);
  expect(sql("SELECT text FROM notes").get()).toEqual({ text: "kept" });
  close();
});
