import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { sqliteStores } from "@toolrail/gateway/sqlite";
import { openPostgres } from "@toolrail/postgres";
import { startPostgres } from "@toolrail/testing/postgres";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { savedTitles, checks as sharedChecks } from "../../fixtures/records.ts";
import { fixturesOf, freshened } from "../../fixtures/saved.ts";
import { world } from "../../fixtures/world.ts";

const fixtures = fixturesOf("postgres");
const newest = (store) => fixtures.findLast((fixture) => fixture.store === store);

const checks = {
  ...sharedChecks,

  async copies({ home }) {
    const local = sqliteStores(home.paths.data);
    const record = { id: "w_copied", caller: "local", fingerprint: "f", state: "succeeded", revision: 1 };
    await local.ledger.insert(record, { unlessTwin: false }).finally(local.close);
    writeFileSync(join(home.paths.data, "ledger-in-database"), "");
    expect(await home.gateway.call({ tool: "notes_add", args: { title: "new" } })).toMatchObject({ ok: true });
  },
};

let server: Awaited<ReturnType<typeof startPostgres>>;
beforeAll(async () => {
  server = await startPostgres();
});
afterAll(() => server?.stop());

async function restored(...saved) {
  const url = await server.emptyUrl();
  const postgres = openPostgres(url);
  onTestFinished(postgres.close);
  const { query } = postgres.tables("test", []);
  for (const fixture of saved) await query(freshened(fixture));
  return { ...(await world(savedTitles(), { url })), query };
}

test.each(fixtures)("$store, as version $version saved it, comes back whole", async (fixture) => {
  const place = await restored(fixture);
  await checks[fixture.store](place, fixture);
  const [{ version }] = await place.query("SELECT version FROM toolrail_versions WHERE store = $1", fixture.store);
  expect(version, "a new version needs a fixture of its own").toBe(newest(fixture.store).version);
});

test("tables from a later release are named and left as they were, and no write is sent", async () => {
  const stores = [...new Set(fixtures.map(({ store }) => store))];
  const { home, query, writes } = await restored(...stores.map(newest));
  await query("UPDATE toolrail_versions SET version = 99");
  const contents = () => query("SELECT schema_to_xml(current_schema, true, false, '')::text");
  const before = await contents();
  for (const request of [{ tool: "notes_add" }, { tool: "notes_remove", args: { id: 5 } }]) {
    const { error } = await home.gateway.call(request);
    expect(error).toMatchObject({ code: "LEDGER_UNAVAILABLE", cause: { code: "DATA_TOO_NEW" } });
  }
  const faults = JSON.stringify((await home.doctor()).error.findings);
  for (const store of stores) expect(faults).toContain(`format version 99 of ${store}`);
  expect([await contents(), writes()]).toEqual([before, []]);
});
