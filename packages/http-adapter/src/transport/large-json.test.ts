import { parseJson } from "@toolrail/schema-core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseInPieces, scanJson } from "./large-json.ts";

/** The text as JSON again, which shows the order of keys too. It is undefined if the text was not cut or not taken. */
async function inPieces(text: string, pieceBytes: number) {
  const body = Buffer.from(text);
  const { root } = await scanJson(body, 1_000_000, async () => {}, pieceBytes);
  return root && JSON.stringify(await parseInPieces(body, root, async () => {}));
}

const pieceSizes = fc.integer({ min: 0, max: 30 });

test("a text of many megabytes is cut in the right places, though a step of the scan ends inside a string", async () => {
  const text = JSON.stringify(Array.from({ length: 5000 }, (_, id) => ({ id, text: '\\"],{'.repeat(150) })));
  expect((await inPieces(text, 100_000)) === text).toBe(true);
});

test("any JSON is the same when it is parsed in pieces", async () => {
  const property = fc.asyncProperty(fc.jsonValue(), pieceSizes, fc.nat(2), async (value, pieceBytes, indent) => {
    const text = JSON.stringify({ value, text: '\\"],{é'.repeat(9) }, null, indent);
    expect(await inPieces(text, pieceBytes)).toBe(JSON.stringify(parseJson(text)));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test("repeated keys, __proto__ and big integers come out as they do from one parse", async () => {
  const text = '{"a":[1,2],"__proto__":{"b":[12345678901234567890,1]},"7":0,"a":[[3],4]}';
  for (let size = 0; size < 30; size++) expect(await inPieces(text, size)).toBe(JSON.stringify(parseJson(text)));
});

test("no damaged text is taken, unless it is still JSON", async () => {
  const whole = '{"a":[1,[2,3],{"b":[4,5],"c":"]"}],"d":[[6,7],[]],"e":8}';
  for (let at = 0; at <= whole.length; at++) {
    for (const inserted of ["", ...'[]{},:"1-', "[1,2]", ",[1,2]", ',"f":[1,2]']) {
      for (const [removed, pieceBytes] of [0, 1].flatMap((count) => [0, 2, 9].map((size) => [count, size]))) {
        const text = whole.slice(0, at) + inserted + whole.slice(at + removed);
        const parsed = await inPieces(text, pieceBytes);
        if (parsed !== undefined) expect(parsed).toBe(JSON.stringify(JSON.parse(text)));
      }
    }
  }
});
