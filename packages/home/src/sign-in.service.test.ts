import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { homeWith } from "@toolrail/testing/home";
import { consent, startProtectedMcp } from "@toolrail/testing/oidc";
import { startPostgres } from "@toolrail/testing/postgres";
import { raceToRefresh } from "@toolrail/testing/sign-in-race";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { openHome } from "./index.ts";

let [mcp, postgres] = [];
beforeAll(async () => {
  [mcp, postgres] = await Promise.all([startProtectedMcp(), startPostgres()]);
});
afterAll(() => Promise.all([mcp?.stop(), postgres?.stop()]));

const me = ({ gateway }) => gateway.call({ tool: "wiki_me" });
const as = (user) => ({ onPrompt: ({ url }) => consent(url, user) });

async function homeWithWiki() {
  const home = homeWith();
  expect(await home.add(mcp.url, { namespace: "wiki", trustHints: true })).toMatchObject({ ok: true });
  return home;
}

test("an MCP server behind oidc-provider is added and signed in to with no client configured", async () => {
  const home = await homeWithWiki();
  expect((await home.gateway.list({})).data).toMatchObject([{ description: expect.stringContaining("[disabled") }]);
  expect((await home.gateway.call({ tool: "wiki_tools" })).error.code).toBe("LOGIN_REQUIRED");
  expect(await home.login("wiki", as("ann"))).toMatchObject({ ok: true });
  const { issued } = await mcp.counts();
  await vi.waitFor(
    async () => expect([(await me(home)).data, (await mcp.counts()).issued > issued]).toEqual([{ user: "ann" }, true]),
    { timeout: 30_000, interval: 300 },
  );
  expect(await home.refresh("wiki")).toMatchObject({ ok: true });
  expect((await home.logout("wiki")).data).toMatchObject({ was_signed_in: true, revoked: true });
  expect((await me(home)).error.code).toBe("LOGIN_REQUIRED");
});

test("the device flow signs in to oidc-provider", async () => {
  const home = await homeWithWiki();
  const file = join(home.paths.catalog, "wiki.yaml");
  writeFileSync(file, readFileSync(file, "utf8").replace("flow: authorization_code", "flow: device_code"));
  expect(await home.login("wiki", as("bo"))).toMatchObject({ ok: true });
  expect((await me(home)).data).toEqual({ user: "bo" });
});

test("a sign-in moves to PostgreSQL, and does not come back after a logout", async () => {
  const before = await homeWithWiki();
  await before.login("wiki", as("cy"));
  const after = openHome({ folder: before.paths.root, env: { TOOLRAIL_DATABASE_URL: await postgres.emptyUrl() } });
  onTestFinished(after.close);
  expect((await after.copyToDatabase()).data.connections).toBe(1);
  expect((await me(after)).data).toEqual({ user: "cy" });
  await after.logout("wiki");
  expect((await after.copyToDatabase()).data.connections).toBe(0);
});

test.each(["SQLite", "PostgreSQL"])(
  "processes that share %s never lose a sign-in to a race",
  async (store) => {
    const race = store === "SQLite" ? { processes: 4 } : { processes: 2, databaseUrl: await postgres.emptyUrl() };
    const result = await raceToRefresh({ ...race, seconds: 5 });
    expect(result).toMatchObject({ isSignedIn: true, refused: 0, revoked: 0 });
    expect(result.issued).toBeGreaterThan(1);
    expect(result.outcomes).not.toHaveProperty("LOGIN_REQUIRED");
  },
  180_000,
);
