import { startPostgres } from "@toolrail/testing/postgres";
import fc from "fast-check";
import { afterAll, beforeAll, expect, test } from "vitest";
import { grouped, openPostgres } from "./index.ts";

let server;
let postgres;
let query;
beforeAll(async () => {
  server = await startPostgres();
  postgres = openPostgres(await server.emptyUrl());
  ({ query } = postgres.tables("names", ["CREATE TABLE names (name text PRIMARY KEY, position integer)"]));
});
afterAll(async () => {
  await postgres?.close();
  await server?.stop();
});

const awkward = fc.constantFrom(
  "\0",
  "\\",
  "u0000",
  "#",
  "\ud800",
  "\udc00",
  '"',
  "'",
  "{",
  ",",
  "NULL",
  " ",
  "x".repeat(799),
);
const text = fc.oneof(fc.string({ unit: awkward, maxLength: 4 }), fc.string({ unit: "binary" }));

test("any strings stay apart as names, whether given alone or in a list", async () => {
  const property = fc.asyncProperty(fc.uniqueArray(text), async (names) => {
    await query("DELETE FROM names");
    await query("INSERT INTO names SELECT * FROM unnest($1::text[]) WITH ORDINALITY", names);
    for (const [index, name] of names.entries()) {
      expect(await query("SELECT position FROM names WHERE name = $1", name)).toEqual([{ position: index + 1 }]);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test("any object comes back as it was, whether given alone or in a list", async () => {
  const property = fc.asyncProperty(fc.record({ text, more: fc.jsonValue() }), async (value) => {
    const json = JSON.stringify(value);
    expect(await query("SELECT $1::text AS one, $2::text[] AS many", value, [value])).toEqual([
      { one: json, many: [json] },
    ]);
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});

test("a value that the database refuses fails only its own call in a group", async () => {
  await query("DELETE FROM names");
  const add = grouped((positions) =>
    query("INSERT INTO names SELECT n, n FROM unnest($1::integer[]) n RETURNING name", positions),
  );
  const results = await Promise.allSettled([1, 2 ** 40, 3].map(add));
  expect(results).toMatchObject([
    { value: { name: "1" } },
    { reason: { code: "DATABASE_UNAVAILABLE" } },
    { value: { name: "3" } },
  ]);
});

test("a group is not sent again after an error that is not about a value", async () => {
  let runs = 0;
  const end = grouped(() => query("SELECT pg_terminate_backend(pg_backend_pid()), $1::integer", ++runs));
  expect(await Promise.allSettled([1, 2].map(end))).toMatchObject([{ status: "rejected" }, { status: "rejected" }]);
  expect(runs).toBe(1);
});
