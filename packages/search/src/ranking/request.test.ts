import fc from "fast-check";
import { expect, test } from "vitest";
import { readRequest } from "./request.ts";

const word = fc.oneof(
  fc.constantFrom(
    "list",
    "turn",
    "off",
    "the",
    "then",
    "getHTTPStatus",
    "a@b.io",
    '"a name"',
    "constructor",
    "?",
    "注文を",
  ),
  fc.string({ unit: "binary" }),
  fc.string(),
);
const query = fc.array(word, { maxLength: 150, size: "max" }).map((words) => words.join(" "));

test("any request gives at most 64 different words, each with a weight and itself as a reading", () => {
  const property = fc.property(query, (text) => {
    const { words } = readRequest(text);
    expect(new Set(words.map(({ term }) => term)).size).toBe(words.length);
    expect(words.length).toBeLessThanOrEqual(64);
    const isSound = ({ term, weight, variants }) => weight > 0 && Number.isFinite(weight) && variants.get(term) === 1;
    expect(words.filter((each) => !isSound(each))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("how an accent is encoded changes nothing", () => {
  const accented = fc.string({ unit: fc.constantFrom(..."aeén üÉ注") });
  const terms = (text) => readRequest(text).words.map(({ term }) => term);
  const property = fc.property(accented, (text) => void expect(terms(text.normalize("NFD"))).toEqual(terms(text)));
  fc.assert(property, { seed: 1 });
});

test("a word after # is a value, which no tool is expected to mention", () => {
  expect(readRequest("follow #gardening").words.map(({ isLiteral }) => isLiteral)).toEqual([false, true]);
});
