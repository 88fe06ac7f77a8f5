import { expect, test } from "vitest";
import { serveGarden } from "./test-utils.ts";

const yes = { confirm: () => true };

test("arguments travel as variables, and the default selection has scalars and the names of relations", async () => {
  const { call, requests } = await serveGarden();
  const result = await call("plant", { id: "7" });
  expect(result.data).toEqual({ id: "7", name: "plant 7", height: 7, pest: null, bed: { id: "1", name: "bed 1" } });
  expect(result.warnings).toBeUndefined();
  const named = '") { id } }';
  expect((await call("plants", { named })).data.edges).toEqual([]);
  const { query, variables } = JSON.parse(requests.at(-1).body);
  expect([query.includes(named), variables]).toEqual([false, { named, first: 50 }]);
  expect((await call("plant", { id: "900" })).error.status).toBe(404);
});

test("a dry run shows the operation and masks the credential", async () => {
  const { call } = await serveGarden();
  const shown = JSON.stringify(await call("plant", { id: "7", fields: "name" }, { dry_run: true }));
  expect(shown).toContain("query($id: ID!) { plant(id: $id) { name } }");
  expect(shown).not.toContain("garden-secret-token");
});

test("fields replaces the selection, and a wrong one gets a corrected example that works", async () => {
  const { call, home } = await serveGarden();
  for (const fields of ["id bed { row }", "{ id, bed { row } }", "id bed { row } # the bed"])
    expect((await call("plant", { id: "7", fields })).data).toEqual({ id: "7", bed: { row: 1 } });
  const { error } = await call("plant", { id: "7", fields: "hieght colour bed" });
  expect(error).toMatchObject({ code: "INVALID_ARGUMENT", path: "fields" });
  expect((await call("plant", error.corrected_example)).data).toEqual({
    height: 7,
    bed: { id: "1", name: "bed 1", row: 1 },
  });
  expect((await home.gateway.describe("garden_plant")).data.properties.fields.description).toContain("notes: [Note!]!");
});

test.each([
  ["plant", { id: "7", fields: 'id } } mutation { plantDelete(id: "7") { plant { id }' }],
  ["plant", { id: "7", fields: 'id } mutation { plantDelete(id: "7") { __typename }' }],
  ["plant", { id: "7", fields: 'id } bed(id: "1") { id' }],
  ["plant", { id: "7", fields: "bed { ".repeat(20_000) }],
  ["plantUpdate", { id: "7", input: {}, fields: 'again { plantDelete(id: "7") { __typename } }' }],
])("fields cannot reach beyond its own field (%#)", async (tool, args) => {
  const { call, requests } = await serveGarden();
  expect((await call(tool, args)).error).toMatchObject({ code: "INVALID_ARGUMENT", path: "fields" });
  expect(requests.filter(({ body }) => /plantDelete\(|bed\(id/.test(body))).toEqual([]);
});

test.each([
  ["plants", { offset: 10 }, 11],
  ["bed_plants", { id: "1", first: 25 }, 1],
])("%s pages through next, with no row lost", async (tool, args, start) => {
  const { call, home } = await serveGarden();
  const ids = [];
  for (
    let page = await call(tool, { ...args, fields: "id" });
    page;
    page = page.next && (await home.gateway.next(page.next))
  )
    ids.push(...page.data.edges.map(({ node }) => Number(node.id)));
  expect(ids).toEqual(Array.from({ length: 121 - start }, (_, at) => start + at));
});

test("partial data is delivered with its errors", async () => {
  const { call, plants } = await serveGarden();
  plants.get("3").name = "sick";
  const result = await call("plant", { id: "3" });
  expect(result).toMatchObject({ ok: true, data: { name: "sick", pest: null } });
  expect(result.warnings.join()).toContain("No survey");
});

test("userErrors is a refusal whatever fields says, and a mutation that errs may have written", async () => {
  const { call, home } = await serveGarden();
  const refused = await call("plantCreate", { input: {}, fields: "plant { name }" });
  expect(refused.error).toMatchObject({ safe_to_retry: true, upstream: { userErrors: [{ field: "name" }] } });
  expect((await call("plantCreate", { input: { name: "crash" } })).error.safe_to_retry).toBe(false);
  const { data } = await home.gateway.operator.history({});
  expect(data.map(({ state }) => state)).toEqual(["unknown", "rejected"]);
});

test("a create and an update are undone, and a delete needs a person", async () => {
  const { call, home, plants } = await serveGarden();
  const created = await call("plantCreate", { input: { name: "kale", bedId: "1" }, fields: "plant { name }" });
  const updated = await call("plantUpdate", { id: "121", input: { name: "chard", height: 4, bedId: "2" } });
  expect(await home.gateway.undo(updated.write_id, yes)).toMatchObject({ ok: true });
  expect(plants.get("121")).toMatchObject({ name: "kale", height: null, bedId: "1" });
  expect(await home.gateway.undo(created.write_id, yes)).toMatchObject({ ok: true });
  expect(plants.has("121")).toBe(false);
  expect((await call("plantDelete", { id: "1" })).error.code).toBe("CONFIRMATION_REQUIRED");
});

test("undo never destroys a later change, or what has been attached since", async () => {
  const { call, home, plants } = await serveGarden();
  const created = await call("plantCreate", { input: { name: "kale" } });
  plants.get("121").notes.push({ id: "n1" });
  const updated = await call("plantUpdate", { id: "5", input: { height: 50 } });
  plants.get("5").height = 51;
  for (const { write_id } of [created, updated])
    expect((await home.gateway.undo(write_id, yes)).error.code).toBe("UNDO_CONFLICT");
  expect([plants.has("121"), plants.get("5").height]).toEqual([true, 51]);
});

test("an old value that could not be read is never restored as null", async () => {
  const { call, home, plants } = await serveGarden();
  plants.get("3").name = "sick";
  const updated = await call("plantUpdate", { id: "3", input: { name: "well" } });
  expect((await home.gateway.undo(updated.write_id, yes)).error.code).toBe("NOT_UNDOABLE");
});

test("a script reads every item of a connection", async () => {
  const { home } = await serveGarden();
  const code = 'const all = []; for await (const item of items("garden_plants", {})) all.push(item); return all';
  const { data } = await home.gateway.run({ code: `${code}.map(({ node }) => Number(node.id))` });
  expect(data).toEqual(Array.from({ length: 120 }, (_, at) => at + 1));
});
