import { serve } from "@toolrail/testing";
import { homeWith } from "@toolrail/testing/home";
import { buildSchema, graphql } from "graphql";
import { expect, test } from "vitest";

const SDL = `
  type Seed { id: ID!, name: String }
  type Seeds { total: Int, rows: [Seed!]! }
  input Pagination { page: Int, size: Int }
  type Query {
    byOffset(limit: Int = 10, offset: Int = 0): [Seed!]!
    wrapped(skip: Int): Seeds
    fromZero(page: Int): [Seed!]!
    fromOne(pagination: Pagination): Seeds
    stuck(offset: Int): [Seed!]!
    seed(id: ID!): Seed
  }
  type Mutation { addSeed(name: String): Seed, removeSeed(id: ID!): Boolean }
`;

async function setUp() {
  const seeds = Array.from({ length: 27 }, (_, at) => ({ id: String(at) }));
  const from = (at = 0) => seeds.slice(at, at + 10);
  const rootValue = {
    byOffset: ({ offset }) => from(offset),
    wrapped: ({ skip }) => ({ rows: from(skip) }),
    fromZero: ({ page = 0 }) => from(page * 10),
    fromOne: ({ pagination }) => ({ rows: from(((pagination?.page ?? 1) - 1) * 10) }),
    stuck: () => from(),
    seed: ({ id }) => seeds.find((seed) => seed.id === id),
    addSeed: ({ name }) => seeds[seeds.push({ id: "new", name }) - 1],
    removeSeed: ({ id }) => id === "new" && Boolean(seeds.pop()),
  };
  const { url } = await serve(async ({ body }) => {
    const { query: source, variables: variableValues } = JSON.parse(body);
    return { json: await graphql({ schema: buildSchema(SDL), source, variableValues, rootValue }) };
  });
  const settings = { namespace: "s", graphql: "../s.graphql", base_url: url };
  return { seeds, gateway: homeWith({ "catalog/s.yaml": settings, "s.graphql": SDL }).gateway };
}

test.each([
  ["byOffset", {}, 0],
  ["byOffset", { limit: 100, offset: 5 }, 5],
  ["wrapped", {}, 0],
  ["fromZero", {}, 0],
  ["fromOne", {}, 0],
  ["fromOne", { pagination: { page: 2 } }, 10],
])("a script gets every item of %s with %j", async (tool, args, first) => {
  const { gateway, seeds } = await setUp();
  const code = `const ids = [];
    for await (const { id } of items("s_${tool}", ${JSON.stringify(args)})) ids.push(id);
    return ids;`;
  expect((await gateway.run({ code })).data).toEqual(seeds.slice(first).map(({ id }) => id));
});

test("a list that ignores its offset ends with a warning", async () => {
  const { gateway } = await setUp();
  const last = await gateway.next((await gateway.call({ tool: "s_stuck", args: {} })).next);
  expect([last.data, last.next, last.warnings]).toEqual([[], undefined, [expect.stringContaining("repeated a page")]]);
});

test("an add is undone by a remove", async () => {
  const { gateway, seeds } = await setUp();
  const { write_id } = await gateway.call({ tool: "s_addSeed", args: { name: "kale" } });
  expect((await gateway.undo(write_id)).data.state).toBe("undone");
  expect(seeds).toHaveLength(27);
});
