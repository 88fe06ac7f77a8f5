import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonBytes, jsonSizer, parseReference, resolveReferences } from "./entries/calls.ts";
import { MAX_NAME_LENGTH, matchesWildcard, nameArguments, toNamespace } from "./entries/catalog.ts";
import { parseArguments } from "./entries/files.ts";
import { createMasker, MASK, NAMESPACE_PATTERN, nameTools, parseJson, stringifyJson } from "./index.ts";

const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 200 });
const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 8 });

test("JSON keeps a big integer wherever it stands, and leaves text that looks like one", () => {
  const big = fc.bigInt({ min: 2n ** 53n, max: 10n ** 40n }).chain((each) => fc.constantFrom(each, -each));
  const text = textOf('"', "\\", ",", ":", "[", "12345678901234567", "1e400", "__proto__");
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(big, text, fc.integer()),
      fc.array(tie("value"), { maxLength: 4 }),
      fc.dictionary(text, tie("value"), { maxKeys: 4, noNullPrototype: true }),
    ),
  }));
  holds(value, (given) => {
    const written = stringifyJson(given);
    expect(parseArguments(written)).toEqual(given);
    const asStrings = JSON.stringify(given, (_, each) => (typeof each === "bigint" ? String(each) : each));
    expect(JSON.stringify(parseJson(written))).toBe(asStrings);
  });
});

test("a big integer makes nothing JSON that is not", () => {
  const parses = (parse, text) => {
    try {
      return parse(text) !== undefined;
    } catch {
      return false;
    }
  };
  holds(textOf("12345678901234567", "0", "-", ".", "e", ",", ":", '"', "{", "}", "\\"), (inner) => {
    const text = `[12345678901234567,${inner}]`;
    expect(parses(parseJson, text)).toBe(parses(JSON.parse, text));
  });
  expect(() => parseJson('{"a":1,12345678901234567:1}')).toThrow();
});

test("a sizer agrees with JSON, shared parts included", () => {
  holds(fc.jsonValue({ stringUnit: "binary" }), (value) => {
    const shared = Array(30).fill({ value, absent: undefined });
    expect(jsonSizer()([shared, shared])).toBe(jsonBytes([shared, shared]));
  });
});

test("a reference finds what its path leads to, and what it finds is not searched again", () => {
  holds(fc.array(fc.oneof(fc.nat(5), fc.stringMatching(/^[^.[\]]{1,6}$/)), { maxLength: 5 }), (path) => {
    const $from = `$result${path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`)).join("")}`;
    const planted = { $from: "$args" };
    const $result = path.reduceRight(
      (inner, step) => (typeof step === "number" ? [...Array(step).fill(0), inner] : { [step]: inner }),
      planted,
    );
    expect(parseReference({ $from })).toEqual({ root: "$result", path });
    expect(resolveReferences([{ $from }, $from], { $result, $args: 1 })).toEqual([planted, $from]);
  });
});

const awkward = fc.oneof(textOf("a", "_", "/", "[", "é", "<", "body_"), fc.string({ minLength: 60, maxLength: 70 }));

test("tools' names are valid, distinct, and the same in any order", () => {
  holds(fc.string({ unit: "grapheme" }), fc.array(awkward), (title, ids) => {
    const namespace = toNamespace(title);
    const tools = ids.map((id, index) => ({ id, identity: String(index) }));
    const names = nameTools(namespace, tools);
    expect(namespace).toMatch(NAMESPACE_PATTERN);
    for (const name of names) expect(name).toMatch(new RegExp(`^(?=${namespace}_)[\\w-]{1,${MAX_NAME_LENGTH}}$`));
    expect(new Set(names).size).toBe(ids.length);
    expect(nameTools(namespace, tools.toReversed())).toEqual(names.toReversed());
  });
});

test("arguments' names are valid and distinct", () => {
  const input = fc.record({ name: awkward, in: fc.constantFrom("path", "query", "body") });
  holds(fc.uniqueArray(input, { selector: (each) => `${each.in} ${each.name}` }), (inputs) => {
    const names = nameArguments(inputs);
    for (const name of names) expect(name).toMatch(/^[\w.-]{1,64}$/);
    expect(new Set(names).size).toBe(inputs.length);
  });
});

test("a wildcard matches what its regular expression does", () => {
  holds(textOf("a", "B", "*", "*"), textOf("A", "a", "b"), (pattern, text) => {
    expect(matchesWildcard(pattern, text)).toBe(new RegExp(`^${pattern.replaceAll("*", ".*")}$`, "i").test(text));
  });
});

test("masking hides a long secret wherever it stands, and changes nothing else", () => {
  const secret = "s3cret/with+signs";
  const masker = createMasker([secret]);
  const spelled = fc.constantFrom(secret, encodeURIComponent(secret), secret.replace("/", "\\/"));
  holds(fc.array(textOf("s3c", "x", " ", "%20", "&amp;", "é"), { minLength: 1 }), spelled, (pieces, echo) => {
    const [text, masked] = [pieces.join(echo), pieces.join(MASK)];
    expect(masker.json({ [text]: [text] })).toEqual({ [masked]: [masked] });
    expect(masker.bytes(Buffer.from(text)).toString()).toBe(masked);
  });
});
