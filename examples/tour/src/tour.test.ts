import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { CLI } from "@toolrail/testing";
import { expect, test } from "vitest";

test("the tour recovers from a wrong call, and shows a replay, an undo, a stale key and a script", async () => {
  const { stdout } = await promisify(execFile)(process.execPath, [
    "--import",
    "tsx",
    join(import.meta.dirname, "main.ts"),
    CLI,
  ]);
  expect(stdout).toContain(`$ toolrail call shop_listProducts '{"limit":3,"category":"coffee"}'`);
  expect(stdout).toContain('"id":"prod_1"');
  expect(stdout).toMatch(/"replayed": ?true.*"state": ?"undone".*IDEMPOTENCY_KEY_STALE/s);
  expect(stdout).toMatch(/toolrail run sale.js.*"changed": ?[1-9].*"state": ?"undone"/s);
});
