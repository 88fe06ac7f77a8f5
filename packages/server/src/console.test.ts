import { expect, test } from "vitest";
import { AGENT, notesAt, OPERATOR, serverWith } from "./test-utils.ts";

test("the console's page holds no data, and may load nothing from other hosts", async () => {
  const { send } = await serverWith({ "catalog/notes.json": notesAt("http://127.0.0.1:1") });
  const page = await send("/");
  expect(page.headers.get("content-security-policy")).toContain("default-src 'none'");
  expect(await page.text()).not.toContain("notes");
  expect(await (await send("/console/script.js")).text()).toContain("Operator token");
});

test("only an operator's token opens the console, approves or resolves", async () => {
  const { send } = await serverWith();
  expect((await send("/", { token: AGENT })).status).toBe(403);
  for (const action of ["answer", "withdraw", "target", "write", "undo", "resolve", "history", "approveRun"]) {
    const statuses = [undefined, AGENT, OPERATOR].map(
      async (token) => (await send(`/console/${action}`, { token, json: {} })).status,
    );
    expect(await Promise.all(statuses)).toEqual([401, 403, 200]);
  }
});
