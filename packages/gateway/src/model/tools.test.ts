import { expect, test } from "vitest";
import { modelTools } from "../index.ts";

const call = modelTools.find(({ name }) => name === "call");

test.each([
  [{ tol: "t", args: { id: 1 } }, { id: 1 }],
  [
    { tool: "t", id: 1, args: { page: 2 } },
    { id: 1, page: 2 },
  ],
  [
    { tool: "t", id: 1, args: '{"page":2}' },
    { id: 1, page: 2 },
  ],
  [{ tool: "t", arguments: { id: 1 } }, { id: 1 }],
  [{ tool: "t", input: "text" }, { input: "text" }],
  [{ tool: "t", id: 1, args: { id: 2 } }, { id: 2 }, ["id"]],
])("%j is corrected to the args %j", async (sent, args, dropped?) => {
  const { error } = await call.run(undefined, sent);
  expect([error.corrected_example, error.dropped]).toEqual([{ tool: "t", args }, dropped]);
});
