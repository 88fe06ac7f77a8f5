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
  [{ tool: "t", id: 1, args: { id: 2 } }, { id: 2 }, { id: { $fill: expect.any(String) } }],
])("%j is corrected to the args %j", async (sent, args, open?) => {
  const { error } = await call.run(undefined, sent);
  expect(error.corrected_example).toEqual({ tool: "t", args, ...open });
});
