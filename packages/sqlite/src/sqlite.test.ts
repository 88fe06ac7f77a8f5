import {
  copyFileSync,
  existsSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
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

/** A database as a crash leaves it: with its last commits still in the log. */
function crashed(migrations) {
  const [live, file] = [openDatabase(newFile(), { migrations }), join(tempFolder(), "notes.db")];
  for (const suffix of ["", "-wal"]) copyFileSync(live.name + suffix, file + suffix);
  live.close();
  const bytes = () => ["", "-wal"].map((suffix) => readFileSync(file + suffix, "base64"));
  return { file, bytes };
}

test.each([
  ["is newer", () => {}, "format version 2"],
  ["has been emptied", (file) => truncateSync(file), "is damaged"],
])("a file that %s keeps its log too", (_, spoil, message) => {
  const { file, bytes } = crashed([first, second]);
  spoil(file);
  const before = bytes();
  expect(() => openDatabase(file, { migrations: [first] })).toThrow(message);
  expect(bytes()).toEqual(before);
});

test.each([1, 100, 4096, 8000])("a file that is cut to %i bytes is damaged, and is kept", (size) => {
  const file = newFile();
  openDatabase(file, { migrations: [first] }).close();
  truncateSync(file, size);
  expect(() => openDatabase(file, { migrations: [first] })).toThrow(`${file} is damaged`);
  expect(statSync(file).size).toBe(size);
});

test.each([
  [true, "is damaged"],
  [false, "kept"],
])("damage that shows only in use, with durable: %s, is named, and the next use gives %s", (durable, next) => {
  const file = newFile();
  openDatabase(file, { migrations: [first] }).close();
  writeFileSync(file, readFileSync(file).fill(0xab, 4096));
  const { sql, close } = lazyDatabase(file, { migrations: [first], durable });
  const read = () => sql("SELECT text FROM notes").get().text;
  expect(read).toThrow(`${file} is damaged`);
  if (durable) expect(read).toThrow(next);
  else expect(read()).toBe(next);
  close();
});

test("a process stops writing once a later release has migrated the file", () => {
  const file = newFile();
  const { sql, transaction, close } = lazyDatabase(file, { migrations: [first] });
  const add = () => transaction(() => sql("INSERT INTO notes (text) VALUES ('more')").run());
  add();
  openDatabase(file, { migrations: [first, second] }).close();
  expect(add).toThrow("format version 2");
  close();
});

test.each([
  ["max_page_count = 2", "max_page_count = 100", "the disk is full"],
  ["query_only = 1", "query_only = 0", "attempt to write a readonly database"],
])("under %s a write fails whole, naming the file, and works again afterwards", (limit, lifted, cause) => {
  const file = newFile();
  const { sql, transaction, close } = lazyDatabase(file, { migrations: [first] });
  const add = () =>
    transaction(() => ["a", "b".repeat(10_000)].map((text) => sql("INSERT INTO notes VALUES (?)").run(text)));
  sql(`PRAGMA ${limit}`).run();
  expect(add).toThrow(`${file} cannot be used: ${cause}`);
  expect(sql("SELECT text FROM notes").all()).toEqual([{ text: "kept" }]);
  sql(`PRAGMA ${lifted}`).run();
  expect(add()).toHaveLength(2);
  close();
});

test("a folder that cannot be made is named", () => {
  const file = join(tempFolder({ data: "a file" }), "data", "notes.db");
  expect(() => openDatabase(file, { migrations: [] })).toThrow(`${file} cannot be used`);
});

test("where side files cannot be made, a database can be read, at the newest version, and not written", () => {
  const file = newFile();
  openDatabase(file, { migrations: [first] }).close();
  symlinkSync(`${file}-absent/shm`, `${file}-shm`);
  const before = readFileSync(file);
  const { sql, close } = lazyDatabase(file, { migrations: [first, second] });
  const remove = () => sql("DELETE FROM notes RETURNING text").get();
  expect(sql("SELECT * FROM notes").all()).toEqual([{ text: "kept", author: null }]);
  expect(remove).toThrow(`${file} cannot be used`);
  expect(readFileSync(file).equals(before)).toBe(true);
  rmSync(`${file}-shm`);
  expect(remove()).toEqual({ text: "kept" });
  close();
});
