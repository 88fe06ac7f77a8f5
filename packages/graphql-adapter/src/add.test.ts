import { join } from "node:path";
import { serve, tempFolder } from "@toolrail/testing";
import { homeWith, names } from "@toolrail/testing/home";
import { buildSchema, introspectionFromSchema } from "graphql";
import { expect, test } from "vitest";
import { SDL, serveGarden } from "./test-utils.ts";

const EFFECTS = {
  garden_admin_rename: "write",
  garden_admin_resetAll: "destructive",
  garden_bed: "read",
  garden_bed_plants: "read",
  garden_plant: "read",
  garden_plantCreate: "write",
  garden_plantDelete: "destructive",
  garden_plantUpdate: "write",
  garden_plants: "read",
};
const effectsIn = async (home) =>
  Object.fromEntries((await home.gateway.list({})).data.map(({ name, effect }) => [name, effect]));

test.each(["/graphql", "/api/v2"])("the endpoint %s is introspected, and refreshed", async (path) => {
  const { home, added, state } = await serveGarden({ path });
  expect(added).toMatchObject({ ok: true });
  expect(await effectsIn(home)).toEqual(EFFECTS);
  state.sdl += "extend type Query { season: String }";
  expect((await home.refresh("garden")).data.namespaces[0]).toMatchObject({ added: ["garden_season"], changed: [] });
});

const introspection = introspectionFromSchema(buildSchema(SDL));

test.each([
  ["garden.graphql", SDL],
  ["garden.GQL", `\uFEFF${SDL.replaceAll("\n", "\r\n")}`],
  ["garden.json", introspection],
  ["garden.schema.json", { data: introspection }],
])("%s is added with a base URL", async (name, content) => {
  const { home, call, endpoint } = await serveGarden();
  const file = join(tempFolder({ [name]: content }), name);
  expect(await home.add(file, { baseUrl: endpoint, authEnv: "GARDEN_TOKEN", force: true })).toMatchObject({ ok: true });
  expect(await effectsIn(home)).toEqual(EFFECTS);
  expect((await call("plant", { id: "2", fields: "name" })).data).toEqual({ name: "plant 2" });
  expect(await home.refresh("garden")).toMatchObject({ ok: true });
});

test("a broken schema, a file of operations and a server without introspection each say what is wrong", async () => {
  const home = homeWith();
  const folder = tempFolder({ "a.graphql": "type Query {\n  a: \n}", "b.graphql": "query A { a }" });
  expect((await home.add(join(folder, "a.graphql"))).error).toMatchObject({ code: "INVALID_FILE", line: 3 });
  expect((await home.add(join(folder, "b.graphql"))).error.message).toContain("under operations");
  const { url } = await serve(() => ({ json: { errors: [{ message: "Introspection is off" }] } }));
  expect((await home.add(`${url}/graphql`)).error.next_step).toContain("--base-url");
  expect(await names(home)).toEqual([]);
});

test("an endpoint that needs a credential names the variable that is not set", async () => {
  const { endpoint } = await serveGarden();
  const { error } = await homeWith().add(endpoint, { authEnv: "GARDEN_TOKEN" });
  expect(error.message).toBe("The schema needs a credential, and GARDEN_TOKEN is not set");
});

test("the user's own operations become tools, and a bad one costs only itself", async () => {
  const { endpoint } = await serveGarden();
  const auth = { type: "bearer", env: "TOKEN" };
  const operations = `
    # List the heights of all plants.
    query heights($after: String, $size: Int = 100) {
      all: plants(first: $size, after: $after) { edges { node { ...Size } } pageInfo { hasNextPage endCursor } }
    }
    fragment Size on Plant { height }
    mutation tidy($id: ID!) { plantDelete(id: $id) { __typename } }
    query broken { plant(id: "1") { colour } }`;
  const settings = { namespace: "own", graphql: "../s.graphql", operations: "../o.graphql", base_url: endpoint, auth };
  const home = homeWith(
    { "s.graphql": SDL, "o.graphql": operations, "catalog/own.yaml": settings },
    { TOKEN: "garden-secret-token" },
  );
  expect(await effectsIn(home)).toMatchObject({ own_heights: "read", own_tidy: "destructive", own_plant: "read" });
  expect((await home.gateway.describe("own_heights")).data.description).toBe("List the heights of all plants.");
  const first = await home.gateway.call({ tool: "own_heights", args: {} });
  expect((await home.gateway.next(first.next)).data.edges[0]).toEqual({ node: { height: 101 } });
  expect(JSON.stringify(await home.check())).toMatch(/"line":8,"message":"Cannot query field \\"colour/);
});
