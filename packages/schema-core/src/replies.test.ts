import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { evaluateCondition } from "./conditions/evaluate.ts";
import { cutReply, invalidSelect, jsonBytes, MAX_REPLY_BYTES, selectFrom } from "./entries/calls.ts";
import { parseDocument, parseJson, stringifyJson } from "./index.ts";

test("a reply within the limit is left whole", async () => {
  const data = "x".repeat(MAX_REPLY_BYTES - 2);
  expect(await cutReply(data)).toEqual([{ data }]);
});

test("a long list is cut between items, with the small fields in the first part", async () => {
  const items = Array.from({ length: 1000 }, (_, id) => ({ id, text: "é".repeat(40) }));
  const parts = await cutReply({ items, total: 1000 });
  expect(parts[0].data.total).toBe(1000);
  expect(parts[0].truncated).toEqual({
    part: 1,
    parts: parts.length,
    left_out: `the last ${1000 - parts[0].data.items.length} of 1000 items of data.items`,
  });
  expect(parts.flatMap(({ data }) => data.items)).toEqual(items);
});

test("a large reply is cut in steps, wherever its bulk is", async () => {
  const items = Array.from({ length: 40_000 }, (_, id) => ({ id, text: "é".repeat(40), none: undefined }));
  for (const data of [items, { page: { items }, total: undefined }, { ...items }, [items, "é".repeat(300_000), []]]) {
    const pause = vi.fn();
    await cutReply(data, pause);
    expect(pause.mock.calls.length).toBeGreaterThan(10);
  }
});

test("the parts of any reply fit, and hold all of its text", async () => {
  const long = fc
    .tuple(fc.constantFrom("a", '"', "\u0001", "😀", "語"), fc.nat(40_000))
    .map(([unit, count]) => unit.repeat(count));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      long,
      fc.array(tie("value"), { maxLength: 4 }),
      fc.dictionary(fc.constantFrom("a", "b", "c"), tie("value")),
    ),
  }));
  const texts = (node) => (typeof node === "string" ? [node] : Object.values(node).flatMap(texts));
  const property = fc.asyncProperty(value, async (data) => {
    const parts = (await cutReply(data)).map((part) => part.data);
    for (const part of parts) expect(jsonBytes(part)).toBeLessThanOrEqual(MAX_REPLY_BYTES);
    expect(texts(parts).every((text) => text.isWellFormed())).toBe(true);
    expect(texts(parts).join("").length).toBe(texts(data).join("").length);
  });
  await fc.assert(property, { seed: 2, numRuns: 40 });
});

test("integers of any size survive parsing and writing", () => {
  const property = fc.property(fc.bigInt(), (id) => {
    expect(String(parseJson(`{"id": ${id}}`).id)).toBe(String(id));
    expect(stringifyJson(parseJson(`[${id}]`, BigInt))).toBe(`[${id}]`);
  });
  fc.assert(property, { seed: 3 });
  expect(parseJson("[9007199254740991,9007199254740992,1.5]")).toEqual([9007199254740991, "9007199254740992", 1.5]);
});

test("select picks with JMESPath, and a bad expression is refused", () => {
  expect(selectFrom({ items: [{ id: 1, x: 2 }] }, "items[].id")).toEqual([1]);
  expect(invalidSelect("items[").error).toMatchObject({ code: "INVALID_ARGUMENT", path: "select" });
});

const ROWS = parseJson(`[
  {"id": 9007199254740993001, "size": 10, "day": "2026-03-01"},
  {"id": 7, "size": 9, "day": "2026-11-20"},
  {"id": 10000000000000000000, "size": -2.5, "day": "2025-12-31"},
  {"id": 9007199254740993000, "size": 10, "day": "2026-01-01"}
]`);

test.each([
  ["sort([].size)", [-2.5, 9, 10, 10]],
  ["sort([].id)", [7, "9007199254740993000", "9007199254740993001", "10000000000000000000"]],
  ["sort_by(@, &size)[].day", ["2025-12-31", "2026-11-20", "2026-03-01", "2026-01-01"]],
  ["sort_by(@, &id)[].size", [9, 10, 10, -2.5]],
  ['sort(`["🌸", "～", "a", "B"]`)', ["B", "a", "～", "🌸"]],
  ["[max_by(@, &day).day, min_by(@, &day).day]", ["2026-11-20", "2025-12-31"]],
  ["[max([].id), min([].id), max_by(@, &size).day]", ["10000000000000000000", 7, "2026-03-01"]],
  ["[max(`[]`), min_by(`[]`, &id), sort(`[]`)]", [null, null, []]],
  ["[?id == `9007199254740993001`].day", ["2026-03-01"]],
  ["[?id == '9007199254740993001'].day", ["2026-03-01"]],
  ["[?to_number(id) == `9007199254740993001`].day", ["2026-03-01"]],
  ["[?contains(`[7, 9007199254740993000]`, id)].day", ["2026-11-20", "2026-01-01"]],
  ["[?id > `9007199254740993000`].size", [10, -2.5]],
  ["[?day >= '2026-03'].size", [10, 9]],
  ["[?day > `5`]", []],
  ["length([?id >= `7`])", 4],
  ["let $least = `8` in [?id > $least] | max([].id)", "10000000000000000000"],
  ["'`9007199254740993001`'", "`9007199254740993001`"],
])("select orders and compares exactly: %s", (expression, expected) => {
  expect(selectFrom(ROWS, expression)).toEqual(expected);
});

test.each(["sort(@)", "max_by(@, &absent)", "sort_by(@)", "min([0].day)", "sum([].id)"])(
  "%s fails, and gives no wrong answer",
  (expression) => {
    expect(() => selectFrom(ROWS, expression)).toThrow();
  },
);

test("a rule's condition orders values as select does", () => {
  expect(evaluateCondition("sort(amounts)[-1] > `100`", { amounts: [1000, 9] }).holds).toBe(true);
});

test.each(["1e400", "-1E+400", "1e-400", "1234567890123456.78", "9007199254740993.0", "1.2345678901234567891e18"])(
  "%s, which a double would change, is kept as a string",
  async (number) => {
    expect(parseJson(`{"a": ${number}}`)).toEqual({ a: number });
    expect((await parseDocument(`a: ${number}`, "a.yaml")).value).toEqual({ a: number });
  },
);

test("other numbers stay numbers", () => {
  const text = "[1e30, 6.022e23, 1e-7, 0e10, -0.0, 1234567890123456.5, 1000000000000000.0, 0.12345678901234567890]";
  expect(parseJson(text)).toEqual(JSON.parse(text));
});

test.each([
  ["doubles a list", `[@]${"|[@,@][]".repeat(40)}`],
  ["doubles inside let", `let $a = @ in ${Array(60).fill("[@,@]").join("|")}|to_string(@)`],
  ["pads", "split(pad_left('a', `400000000`), '')"],
  ["replaces", "replace(pad_left('a', `20000`), ' ', pad_left('a', `20000`))"],
  ["joins", "join(pad_left('a', `20000`), split(pad_left('a', `20000`), ''))"],
])("a select that %s is stopped before it fills memory", (_, expression) => {
  expect(() => selectFrom({ a: "x".repeat(2000) }, expression)).toThrow("it builds more than 64 MB");
});

test("parts fit when every level has small fields, and when a key alone is too long", async () => {
  const small = Object.fromEntries(Array.from({ length: 60 }, (_, index) => [`k${index}`, "a field"]));
  const deep = Array.from({ length: 60 }).reduce((inner) => ({ ...small, inner }), "z".repeat(100_000));
  const longKey = { ["k".repeat(40_000)]: 1 };
  const [deepParts, keyParts] = [await cutReply(deep), await cutReply(longKey)];
  for (const { data } of [...deepParts, ...keyParts]) expect(jsonBytes(data)).toBeLessThan(MAX_REPLY_BYTES);
  expect(deepParts[0].data.k0).toBe("a field");
  expect(JSON.parse(keyParts.reduce((text, { data }) => text + data, ""))).toEqual(longKey);
});
