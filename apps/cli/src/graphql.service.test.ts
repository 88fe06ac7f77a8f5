import { CLI, cliIn, startPostGraphile, tempFolder } from "@toolrail/testing";
import { connectMcp } from "@toolrail/testing/mcp";
import { afterAll, beforeAll, expect, test, vi } from "vitest";

let api;
beforeAll(async () => {
  api = await startPostGraphile(`
    create table beds (id serial primary key, name text not null unique);
    create table plants (
      id serial primary key, name text not null, height int, bed_id int references beds on delete cascade,
      created_at timestamptz not null default now()
    );
    insert into beds (name) values ('north'), ('south');
    insert into plants (name, height, bed_id) select 'plant ' || n, n, 1 from generate_series(1, 250) n;`);
});
afterAll(() => api?.stop());

async function setUp() {
  const home = tempFolder({});
  const toolrail = cliIn(home);
  expect((await toolrail("add", api.url, "--namespace", "garden")).status).toBe(0);
  const person = vi.fn(() => true);
  const server = { command: process.execPath, args: [CLI, "mcp"], env: { TOOLRAIL_HOME: home } };
  const { use } = await connectMcp("2.x", server, person);
  return { toolrail, use, person, call: (tool, args) => use("call", { tool: `garden_${tool}`, args }) };
}

test("an MCP client searches, pages through 250 rows, creates, updates and undoes, and is asked before a delete", async () => {
  const { use, call, person } = await setUp();
  const [hit] = (await use("search", { query: "list the plants" })).data;
  expect(hit).toMatchObject({ name: "garden_allPlants", effect: "read" });
  const [lookup] = (await use("search", { query: "get one bed by its id" })).data;
  expect(lookup).toMatchObject({ name: "garden_bedById", needs: { id: ["garden_allBeds"] } });

  const ids = [];
  for (
    let page = await use("read", { tool: hit.name });
    page;
    page = page.next && (await use("read", { next: page.next }))
  )
    ids.push(...page.data.nodes.map(({ id }) => id));
  expect(ids).toEqual(Array.from({ length: 250 }, (_, at) => at + 1));

  const created = await call("createPlant", { input: { plant: { name: "kale", bedId: 1 } } });
  const { id } = created.data.plant;
  const row = () => api.sql(`select name, height, bed_id from plants where id = ${id}`);
  const updated = await call("updatePlantById", { input: { id, plantPatch: { name: "chard", height: 4, bedId: 2 } } });
  expect([await row(), person.mock.calls]).toEqual(["chard|4|2", []]);
  expect(await use("undo", { write_id: updated.write_id })).toMatchObject({ ok: true });
  expect(await row()).toBe("kale||1");
  expect(await use("undo", { write_id: created.write_id })).toMatchObject({ ok: true });
  expect(await row()).toBe("");

  const count = () => api.sql("select count(*) from plants");
  person.mockClear().mockReturnValueOnce(false);
  expect((await call("deletePlantById", { input: { id: 1 } })).ok).toBe(false);
  expect([await count(), person.mock.calls]).toEqual(["250", [[expect.stringContaining("garden_deletePlantById")]]]);
  expect((await call("deletePlantById", { input: { id: 1 } })).ok).toBe(true);
  expect(await count()).toBe("249");
});

test("undo does not delete a row whose deletion would cascade to somebody else's", async () => {
  const { use, call } = await setUp();
  const { data, write_id } = await call("createBed", { input: { bed: { name: "east" } } });
  await api.sql(`update plants set bed_id = ${data.bed.id} where id = 9`);
  expect((await use("undo", { write_id })).error.code).toBe("UNDO_CONFLICT");
  expect(await api.sql("select name from plants where id = 9")).toBe("plant 9");
});

test("the grader finds arguments for the lookups, and they answer", async () => {
  const { toolrail } = await setUp();
  const { data } = (await toolrail("grade", "garden")).result;
  const passed = data.filter(({ pretest }) => pretest === "passed").map(({ name }) => name);
  expect(passed).toEqual(expect.arrayContaining(["garden_allBeds", "garden_bedById", "garden_bedById_plantsByBedId"]));
});
