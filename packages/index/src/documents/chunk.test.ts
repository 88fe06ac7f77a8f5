import fc from "fast-check";
import { expect, test } from "vitest";
import { chunkMarkdown } from "./chunk.ts";

const words = fc.tuple(fc.constantFrom("word ", "😀", "x😀", " "), fc.nat(900)).map(([word, n]) => word.repeat(n));
const bodyLine = fc.oneof(fc.constantFrom("", "text", "```", "```js", "~~~", "- item"), words);
const visible = (text) => text.replace(/\s/g, "");

test("chunks keep all the text, in order and in whole characters, within their size and their lines", () => {
  const property = fc.property(fc.array(bodyLine), fc.constantFrom("\n", "\r\n", "\r"), (lines, newline) => {
    const chunks = chunkMarkdown(lines.join(newline));
    expect(visible(chunks.map(({ text }) => text).join(""))).toBe(visible(lines.join("")));
    for (const { first, last, text } of chunks) {
      const isInItsLines = lines
        .slice(first - 1, last)
        .join("\n")
        .includes(text);
      expect([text.length > 0 && text.length <= 2000, text.isWellFormed(), isInItsLines]).toEqual([true, true, true]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test.each([
  ["a comment in code", "```sh\n# comment\n```"],
  ["a fence with a language inside code", "```\n```sh\n# comment\n```"],
  ["a shorter fence inside code", "````\n```\n# comment\n````"],
  ["code within a line", "```code``` and text"],
  ["a comment that is cut off by itself", `~~~\n${"x".repeat(1995)}\n# comment\n${"x".repeat(1995)}\n~~~`],
])("%s is kept, is no heading, and hides none", (_, body) => {
  const chunks = chunkMarkdown(`# Top\n## One\n${body}\n## Two\ntext`);
  expect([...new Set(chunks.map(({ heading }) => heading))]).toEqual(["Top > One", "Top > Two"]);
  expect(chunks.map(({ text }) => text).join("\n")).toContain(body);
});
