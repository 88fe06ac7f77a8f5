import fc from "fast-check";
import { expect, test } from "vitest";
import { clean, columns, jsonLine } from "./text.ts";

const CONTROL_CHARACTERS = [
  "\x1b[2J",
  "\x1b]0;title\x07",
  "\x9b31m",
  "\r",
  "\b",
  "\x7f",
  "\x85",
  "\u202E",
  "\u2066",
  "\u2028",
];
const text = fc.string({
  unit: fc.oneof(fc.constantFrom(...CONTROL_CHARACTERS, "\n", "\t"), fc.string({ unit: "binary", maxLength: 1 })),
});
const holds = (check) => fc.assert(fc.property(text, check), { seed: 1, numRuns: 300 });
const isInert = (shown) => !/(?![\n\t])[\p{Cc}\u202A-\u202E\u2066-\u2069\u2028\u2029]/u.test(shown);

test("cleaned text holds nothing that a terminal obeys", () => holds((given) => isInert(clean(given))));

test("prose in any script is left alone", () => {
  const prose = "naïve\n\t日本語 👩‍👩‍👧 שלום\u200F!";
  expect(clean(prose)).toBe(prose);
});

test("a JSON line is inert, and means the same", () =>
  holds((given) => {
    const line = jsonLine({ [given]: given });
    expect([isInert(line), line.includes("\n"), JSON.parse(line)]).toEqual([true, false, { [given]: given }]);
  }));

test("no cell can add a row", () =>
  holds(
    (given) =>
      !columns([
        [clean(given), "b"],
        ["c", "d"],
      ])
        .join("")
        .includes("\n"),
  ));
