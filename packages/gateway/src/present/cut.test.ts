import fc from "fast-check";
import { expect, test } from "vitest";
import { createGateway, memoryStores } from "../index.ts";

const tool = {
  ...{ name: "x_list", namespace: "x", description: "List", effect: "read" },
  input: { type: "object", properties: {} },
  binding: { kind: "pages" },
};

test("following next gives every item of every page once, in order, and only to the caller", async () => {
  const item = fc.tuple(fc.constantFrom("a", "é", '"', "😀"), fc.nat(3000)).map(([unit, n]) => unit.repeat(n));
  const book = fc.array(fc.array(item, { maxLength: 30, size: "max" }), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(book, async (pages) => {
    const asked = [];
    const execute = async (_tool, _args, { page = 0 }) => {
      asked.push(page);
      return { ok: true, status: 200, data: pages[page], next_page: pages[page + 1] && page + 1 };
    };
    const gateway = createGateway({ catalog: { lookup: async () => tool }, executors: { pages: { execute } } });
    const results = [await gateway.call({ tool: "x_list" })];
    for (let { next } = results[0]; next; { next } = results.at(-1)) {
      expect((await gateway.next(next, { caller: "other" })).error.path).toBe("next");
      results.push(await gateway.next(next));
    }
    expect(results.flatMap(({ data }) => data)).toEqual(pages.flat());
    expect(asked).toEqual([...pages.keys()]);
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test.each([
  ["may be", { data: [1], next_page: 2 }],
  ["is", { data: Array(100).fill("x".repeat(1000)) }],
])("with no room for a token, a warning says that there %s more", async (verb, reply) => {
  const gateway = createGateway({
    catalog: { lookup: async () => tool },
    executors: { pages: { execute: async () => ({ ok: true, ...reply }) } },
    stores: { ...memoryStores(), continuations: { put: () => Promise.reject(new Error("full")) } },
  });
  const { warnings } = await gateway.call({ tool: "x_list" });
  expect(warnings).toEqual([`There ${verb} more, but no next token could be saved: full`]);
});
