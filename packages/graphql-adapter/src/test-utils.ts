import { type Recorded, serve } from "@toolrail/testing";
import { homeWith } from "@toolrail/testing/home";
import { buildSchema, graphql } from "graphql";

export const SDL = `
  type Bed { id: ID!, name: String!, row: Int, plants(first: Int, after: String): PlantConnection! }
  type Plant { id: ID!, name: String!, height: Int, bed: Bed, notes: [Note!]!, pest: String }
  type Note { id: ID!, text: String }
  type PageInfo { hasNextPage: Boolean!, endCursor: String }
  type PlantEdge { node: Plant!, cursor: String! }
  type PlantConnection { edges: [PlantEdge!]!, pageInfo: PageInfo! }
  type UserError { field: String, message: String! }
  type PlantPayload { plant: Plant, userErrors: [UserError!]!, again: Mutation }
  input PlantInput { name: String, height: Int, bedId: ID }
  type Query {
    "One plant"
    plant(id: ID!): Plant
    plants(first: Int, after: String, offset: Int, named: String): PlantConnection!
    bed(id: ID!): Bed
  }
  type AdminMutations { resetAll: Boolean, rename(to: String!): Boolean }
  type Mutation {
    plantCreate(input: PlantInput!): PlantPayload
    plantUpdate(id: ID!, input: PlantInput!): PlantPayload
    plantDelete(id: ID!): PlantPayload
    admin: AdminMutations
  }
`;

type Plant = { id: string; name?: string; height?: number | null; bedId?: string; notes: object[] };
type Page = { first: number; after?: string; offset?: number; named?: string };

type Home = ReturnType<typeof homeWith>;
type Garden = {
  home: Home;
  added: Awaited<ReturnType<Home["add"]>>;
  call(tool: string, args?: object, more?: object): ReturnType<Home["gateway"]["call"]>;
  plants: Map<string, Plant>;
  requests: Recorded[];
  state: { sdl: string };
  endpoint: string;
};

/** A GraphQL server with 120 plants, and a home to which it has been added as `garden`. */
export async function serveGarden({ path = "/graphql" } = {}): Promise<Garden> {
  const plants = new Map<string, Plant>();
  let count = 0;
  const insert = (input: object) => {
    const plant = { id: String(++count), notes: [], ...input };
    plants.set(plant.id, plant);
    return plant;
  };
  for (let at = 1; at <= 120; at++) insert({ name: `plant ${at}`, height: at, bedId: "1" });
  const bed = (id?: string) => id && { id, name: `bed ${id}`, row: Number(id), plants: page };
  const show = (plant?: Plant) =>
    plant && {
      ...plant,
      bed: () => bed(plant.bedId),
      pest: () => (plant.name === "sick" ? new Error("No survey") : null),
    };
  function page({ first, after = "0", offset = 0, named }: Page): object {
    const rest = [...plants.values()].filter(
      ({ id, name }) => Number(id) > Number(after) && (!named || name === named),
    );
    const shown = rest.slice(offset, offset + first);
    const pageInfo = { hasNextPage: rest.length > offset + first, endCursor: shown.at(-1)?.id };
    return { edges: shown.map((plant) => ({ node: show(plant) })), pageInfo };
  }
  const rootValue = {
    plant: ({ id }: Plant) => show(plants.get(id)),
    plants: page,
    bed: ({ id }: Plant) => bed(id),
    plantCreate({ input }: { input: Plant }) {
      if (!input.name) return { userErrors: [{ field: "name", message: "A plant needs a name" }] };
      const plant = insert(input);
      return input.name === "crash" ? new Error("The mailer is down") : { plant: show(plant), userErrors: [] };
    },
    plantUpdate: ({ id, input }: { id: string; input: Plant }) => ({
      plant: show(Object.assign(plants.get(id) ?? {}, input)),
      userErrors: [],
    }),
    plantDelete: ({ id }: Plant) => plants.delete(id) && { userErrors: [] },
  };
  const state = { sdl: SDL };
  const { url, requests } = await serve(async ({ method, body, headers, url }) => {
    if (method !== "POST" || url !== path) return { status: 405, json: { errors: [{ message: "Use POST" }] } };
    if (headers.authorization !== "Bearer garden-secret-token")
      return { status: 401, json: { errors: [{ message: "Sign in" }] } };
    const { query: source, variables: variableValues } = JSON.parse(body);
    return { json: await graphql({ schema: buildSchema(state.sdl), source, variableValues, rootValue }) };
  });
  const home = homeWith({}, { GARDEN_TOKEN: "garden-secret-token" });
  const added = await home.add(url + path, { namespace: "garden", authEnv: "GARDEN_TOKEN" });
  const call = (tool: string, args = {}, more = {}) => home.gateway.call({ tool: `garden_${tool}`, args, ...more });
  return { home, added, call, plants, requests, state, endpoint: url + path };
}
