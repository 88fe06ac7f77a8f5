import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { cliIn, fillGitea, startGitea, tempFolder } from "@toolrail/testing";
import Sqlite from "better-sqlite3";
import { afterAll, beforeAll, expect, test } from "vitest";

let gitea;
beforeAll(async () => {
  gitea = await startGitea();
  await fillGitea(gitea);
});
afterAll(() => gitea?.stop());

/** Every row of every table, apart from when the token was last used. */
function everything() {
  const database = new Sqlite(gitea.database, { readonly: true });
  const tables = database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
  const rows = Object.fromEntries(tables.map((name) => [name, database.prepare(`SELECT * FROM "${name}"`).all()]));
  database.close();
  return { ...rows, access_token: rows.access_token.map(({ updated_unix, ...token }) => token) };
}

/** Gitea goes on working in queues for some seconds after a write. */
async function atRest() {
  const before = everything();
  await sleep(5000);
  return isDeepStrictEqual(before, everything()) ? before : atRest();
}

test("grades a real Gitea from a token, an owner and a repository, and changes nothing in it", async () => {
  const toolrail = cliIn(tempFolder({ ".env": `TOOLRAIL_GITEA_TOKEN=${gitea.token}` }));
  await toolrail("add", `${gitea.url}/swagger.v1.json`);
  const before = await atRest();
  const { result } = await toolrail(
    "grade",
    "gitea",
    "--value",
    `owner=${gitea.user}`,
    "--value",
    "repo=site",
    "--rate",
    "100",
  );
  expect(await atRest()).toEqual(before);

  const reads = result.data.filter(({ evidence }) => evidence.code !== "WRITE");
  const namesOf = (pretest) => reads.filter((row) => row.pretest === pretest).map(({ name }) => name);
  expect(reads.filter(({ evidence }) => evidence.calls.length > 0).length).toBeGreaterThan(reads.length * 0.75);
  expect(namesOf("passed")).toEqual(
    expect.arrayContaining(["gitea_issueGetComment", "gitea_orgListTeamMember", "gitea_repoGetRawFile"]),
  );
  // This server has neither federation nor a signing key, so these answer 404 to everyone.
  expect(namesOf("failed")).toEqual(["gitea_getNodeInfo", "gitea_getSigningKey", "gitea_getSigningKeySSH"]);
}, 180_000);
