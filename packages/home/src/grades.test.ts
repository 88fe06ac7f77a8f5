import { existsSync } from "node:fs";
import { join } from "node:path";
import { serve, tempFolder } from "@toolrail/testing";
import { expect, onTestFinished, test } from "vitest";
import { openHome } from "./index.ts";

test("a pretest passes the repeat guard, and gets the whole reply without storing any of it", async () => {
  const rows = Array.from({ length: 5000 }, (_, id) => ({ id, name: "row" }));
  const { url, requests } = await serve((request) => (request.url === "/rows" ? { json: rows } : { status: 404 }));
  const tool = (path) => ({ description: "Read", method: "GET", path });
  const folder = tempFolder({
    "catalog/t.json": { namespace: "t", base_url: url, tools: { rows: tool("/rows"), gone: tool("/gone") } },
  });
  const { gateway, close } = openHome({ folder, env: {} });
  onTestFinished(close);

  for (const _ of [1, 2, 3]) await gateway.call({ tool: "t_gone" });
  expect((await gateway.call({ tool: "t_gone" })).error.code).toBe("REPEATED_FAILURE");
  expect((await gateway.call({ tool: "t_gone" }, { pretest: true })).error.status).toBe(404);
  expect(requests).toHaveLength(4);

  const whole = await gateway.call({ tool: "t_rows" }, { pretest: true });
  expect(whole).toEqual({ ok: true, status: 200, media_type: "application/json", data: rows });
  expect(existsSync(join(folder, "data/continuations.db"))).toBe(false);
});
