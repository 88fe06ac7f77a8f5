import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { writeOut, writeWhole } from "../entries/files.ts";

function setUp(mode) {
  const folder = fs.mkdtempSync(join(tmpdir(), "toolrail-"));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const [file, link] = [join(folder, "file"), join(folder, "link")];
  fs.writeFileSync(file, "old");
  fs.chmodSync(file, mode);
  fs.symlinkSync(file, link);
  return { folder, file, link };
}
const stateOf = (file) => [fs.readFileSync(file, "utf8"), fs.lstatSync(file).mode & 0o777];

test.each([0o600, 0o666])("a person's file keeps its mode %i, and its link", (mode) => {
  const { folder, file, link } = setUp(mode);
  writeOut(link, "new");
  expect(stateOf(file)).toEqual(["new", mode]);
  expect(fs.readlinkSync(link)).toBe(file);
  expect(fs.readdirSync(folder)).toEqual(["file", "link"]);
});

test("a file of our own is private, and never written through a link", () => {
  const { file, link } = setUp(0o644);
  writeWhole(link, "new");
  expect([...stateOf(link), ...stateOf(file)]).toEqual(["new", 0o600, "old", 0o644]);
  writeWhole(file, "new");
  expect(stateOf(file)).toEqual(["new", 0o600]);
});

test("a failure names the file, and leaves no draft", () => {
  const { folder } = setUp(0o644);
  fs.mkdirSync(join(folder, "taken"));
  expect(() => writeWhole(join(folder, "taken"), "new")).toThrow(`${join(folder, "taken")} cannot be used`);
  expect(fs.readdirSync(folder)).toEqual(["file", "link", "taken"]);
});
