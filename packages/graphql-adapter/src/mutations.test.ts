import { serve } from "@toolrail/testing";
import { homeWith } from "@toolrail/testing/home";
import { buildSchema, graphql } from "graphql";
import { expect, test } from "vitest";

const SDL = `
  type Job { id: ID!, success: Boolean, errors: [String!] }
  type Member { id: ID!, name: String }
  type Saved { id: ID, userErrors: [String!]! }
  type Removed { id: ID, success: Boolean! }
  type PinPayload { id: ID, success: Boolean! }
  type TagResponse { id: ID, errors: [String!] }
  type LockedError { id: ID! }
  union Moved = Member | LockedError
  type Query { member(id: ID!): Member }
  type Mutation {
    runJob: Job
    save: Saved
    move: Moved
    archive: Removed
    pin: PinPayload
    tag: TagResponse
    addMember(team: ID!, memberId: ID!): Member
    deleteMember(id: ID!): Boolean
  }
`;

const rootValue = {
  runJob: () => ({ id: "1", success: false, errors: ["The disk is full"] }),
  save: () => ({ id: "1", userErrors: ["The name is taken"] }),
  archive: () => ({ id: null, success: false }),
  pin: () => ({ id: "1", success: false }),
  tag: () => ({ id: "1", errors: ["The tag is unknown"] }),
  move: () => ({ __typename: "LockedError", id: "1" }),
  member: ({ id }) => ({ id, name: "ann" }),
  addMember: ({ memberId }) => ({ id: memberId, name: "ann" }),
  deleteMember: () => true,
};

async function setUp() {
  const { url, requests } = await serve(async ({ body }) => {
    const { query: source, variables: variableValues } = JSON.parse(body);
    return { json: await graphql({ schema: buildSchema(SDL), source, variableValues, rootValue }) };
  });
  const { gateway } = homeWith({
    "catalog/team.yaml": { namespace: "team", graphql: "../team.graphql", base_url: url },
    "team.graphql": SDL,
    "config.yaml": { policy: { no_confirm: ["*"] } },
  });
  return { gateway, requests };
}

test.each([
  ["runJob", {}, true],
  ["runJob", { fields: "success errors" }, true],
  ["save", {}, false],
  ["save", { fields: "id" }, false],
  ["move", {}, false],
  ["pin", {}, false],
  ["tag", { fields: "id" }, false],
  ["archive", {}, false],
  ["archive", { fields: "id" }, false],
])("whether %s was refused does not depend on its selection: %j", async (tool, args, ok) => {
  const { gateway } = await setUp();
  expect((await gateway.call({ tool: `team_${tool}`, args })).ok).toBe(ok);
});

test("adding an existing object to another is not undone by deleting it", async () => {
  const { gateway, requests } = await setUp();
  const { write_id } = await gateway.call({ tool: "team_addMember", args: { team: "1", memberId: "7" } });
  expect((await gateway.undo(write_id, { confirm: () => true })).error?.code).toBe("NOT_UNDOABLE");
  expect(requests.filter(({ body }) => body.includes("deleteMember"))).toEqual([]);
});
