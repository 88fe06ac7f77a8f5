import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { BATCH, savedTitles } from "../fixtures/records.ts";
import { fixturesOf, restoreFile } from "../fixtures/saved.ts";
import { world } from "../fixtures/world.ts";

const FIRST_LEDGER = fixturesOf("sqlite").find(({ store }) => store === "ledger");

test.each([
  { add: { effect: "read" } },
  { add: { effect: "destructive" } },
  // The batch's one read.
  { get: { effect: "write" } },
])("keys that the first release saved replay after a change of effect: %j", async (tools) => {
  const { home, folder, writes } = await world(savedTitles());
  restoreFile(folder, FIRST_LEDGER);
  const file = join(home.paths.catalog, "notes.yaml");
  writeFileSync(file, stringify({ ...parse(readFileSync(file, "utf8")), tools }));

  const added = await home.gateway.call({ tool: "notes_add", args: { title: "Tea ☕" }, idempotency_key: "created" });
  expect(added).toMatchObject({ replayed: true, data: { id: 6 } });
  const batch = await home.gateway.batch({ ops: BATCH, idempotency_key: "batch" });
  expect(batch).toMatchObject({ replayed: true, data: { length: 3 } });
  expect(writes()).toEqual([]);
});
