import { expect, test } from "vitest";
import { createGateway, memoryCatalog, modelTools } from "./index.ts";

const toolsOf = (namespace, ids) =>
  ids.map((id) => ({
    name: `${namespace}_${id}`,
    namespace,
    description: id,
    effect: "read",
    input: { type: "object", properties: {} },
    binding: { kind: "function" },
  }));
const POST = toolsOf("post", [
  "listPickups",
  "getPickup",
  "cancelPickup",
  "listServicePoints",
  "getServicePoint",
  "getCustomsForm",
  "listPayroll",
]);
const open = (tools = POST, settings = {}) =>
  createGateway({ catalog: memoryCatalog([{ tools }]), executors: {}, settings: () => settings });
const namesOf = ({ data }) => data.map(({ name }) => name);

test("a weak match outlines the API's subjects, the commonest first, and a good match does not", async () => {
  const { warnings } = await open().search({ query: "cancel the courier's visit tomorrow" });
  expect(warnings).toEqual([expect.stringMatching(/little of courier, visit.* in post: pickups?, service points?, /)]);
  expect((await open().search({ query: "cancel a pickup" })).warnings).toBeUndefined();
});

test("a search or a subject that matches nothing gets the outline too", async () => {
  for (const result of [await open().search({ query: "zebra" }), await open().list({ subject: "zebra" })]) {
    expect(result.warnings).toEqual([expect.stringMatching(/^Subjects in post: pickup/), expect.any(String)]);
  }
});

test("an outline and a subject leave out the tools that the caller may not see", async () => {
  const hidden = [
    [open(POST, { policy: { deny: ["post_listPayroll"] } }), {}],
    [open(), { selection: ["post_*Pickup*"] }],
  ];
  for (const [gateway, context] of hidden) {
    const result = await gateway.list({ subject: "payroll" }, context);
    expect(result.warnings[0]).toContain("pickup");
    expect(JSON.stringify(result)).not.toMatch(/payroll/i);
  }
});

test("the outline of a large API is short", async () => {
  const ids = Array.from({ length: 400 }, (_, n) => `getThing${n}x`);
  const { warnings } = await open(toolsOf("big", ids)).search({ query: "zebra" });
  expect(warnings[0]).toMatch(/^.{400,550} and more\.$/);
});

test("a model's search lists one subject a page at a time, or searches within it", async () => {
  const gateway = open();
  const search = (args) => modelTools[0].run(gateway, { namespace: "post", ...args }, {});
  const first = await search({ subject: "Pickups", limit: 2 });
  expect(namesOf(first)).toEqual(["post_cancelPickup", "post_getPickup"]);
  expect(namesOf(await gateway.next(first.next))).toEqual(["post_listPickups"]);
  expect(namesOf(await search({ subject: "service point", query: "list", limit: 1 }))).toEqual([
    "post_listServicePoints",
  ]);
});
