import { isDeepStrictEqual } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fingerprint } from "./index.ts";

const asStored = (value) => JSON.parse(JSON.stringify(value));
const json = fc.jsonValue({ stringUnit: "binary" }).map(asStored);
const reversed = (value) =>
  JSON.parse(JSON.stringify(value), (_, each) =>
    each?.constructor === Object ? Object.fromEntries(Object.entries(each).reverse()) : each,
  );

test("the order of keys plays no part", () => {
  fc.assert(
    fc.property(json, (value) => fingerprint(reversed(value)) === fingerprint(value)),
    { seed: 1 },
  );
});

test("values have one fingerprint only if they are equal", () => {
  // From few enough parts that near misses are common.
  const leaf = fc.constantFrom(null, 1, "1", "", "\ud800", "\ud801", true, "null");
  const key = fc.constantFrom("a", "1", "__proto__", "toJSON", "");
  const small = fc
    .oneof(leaf, fc.array(leaf, { maxLength: 2 }), fc.dictionary(key, leaf, { maxKeys: 2 }))
    .map(asStored);
  const property = fc.property(small, small, (a, b) => (fingerprint(a) === fingerprint(b)) === isDeepStrictEqual(a, b));
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("a fingerprint never changes, because stored keys depend on it", () => {
  expect(fingerprint({ b: [1, "é"], a: null })).toBe("BVKCXi7PfY3K17n0noZb1vKk7Las1TQVpL72e38oHAI");
});
