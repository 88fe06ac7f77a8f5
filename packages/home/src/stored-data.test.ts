import { cpSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { toFailure } from "@toolrail/error-shape";
import { startMockModel } from "@toolrail/example-mock-model";
import { openDatabase } from "@toolrail/sqlite";
import { tempFolder } from "@toolrail/testing";
import { askA2a, openWebhooks } from "@toolrail/testing/home";
import { describe, expect, onTestFinished, test } from "vitest";
import { savedTitles, checks as sharedChecks } from "../fixtures/records.ts";
import { fixturesOf, restoreFile } from "../fixtures/saved.ts";
import loopFiles from "../fixtures/sqlite/loops/files.v1.json" with { type: "json" };
import { world } from "../fixtures/world.ts";

const fixtures = fixturesOf("sqlite");
const newest = (store) => fixtures.findLast((fixture) => fixture.store === store);
const versionOf = (file) => readFileSync(file).readInt32BE(60);

/** Gives the home a model that makes `moves` in order, and gives the requests that it gets. */
async function modelIn(folder, ...moves) {
  const mock = await startMockModel(() => moves.shift());
  onTestFinished(mock.close);
  const models = { m: { provider: "openai", model: "m", base_url: mock.url } };
  writeFileSync(join(folder, "config.yaml"), JSON.stringify({ models }));
  return mock.requests;
}

const checks = {
  ...sharedChecks,

  async reads({ stores }, { sql }) {
    const { hit } = await stores.cache.get("notes", /replies VALUES\('(.+?)'/.exec(sql)[1]);
    expect(hit.reply).toMatchObject({ status: 200, data: Object.values(savedTitles()) });
  },

  async "agent-runs"({ home, folder }) {
    const agent = await home.agent();
    expect((await agent.operator.runs()).data).toMatchObject([
      { run_id: "halted", state: "out_of_budget", task: "Read note 1 again" },
      { run_id: "answered", state: "answered" },
    ]);
    expect((await agent.operator.show("answered")).data).toMatchObject({ answer: "It is one.", turns: 2 });
    const requests = await modelIn(folder, { text: "Still one." });
    const resumed = await agent.resume({ run_id: "halted", limits: { turns: 2 } });
    expect(resumed.data).toMatchObject({ answer: "Still one.", turns: 2 });
    expect(requests[0].results[0]).toContain('"title":"one"');
  },

  async "agent-memory"({ home, folder }) {
    const requests = await modelIn(folder, { calls: [["recall", { query: "cafe closing" }]] }, { text: "At six." });
    await home.ask("When does it close?");
    expect(requests[1].results[0]).toContain("The café closes at six");
  },

  async "loops/journal"({ home, folder }) {
    cpSync(tempFolder(loopFiles), folder, { recursive: true });
    const loops = await home.loops();
    const [parked, finished] = loops.list();
    expect([parked, finished]).toMatchObject([{ status: "awaiting_approval" }, { status: "succeeded", iterations: 1 }]);
    expect(loops.show(finished.run_id).events.at(0).run.loop.goal).toBe("Make the file done");
    const { result } = await loops.approve(parked.run_id);
    expect((await result).data).toMatchObject({ outcome: "succeeded", iterations: 1 });
  },
};

test.each(fixtures)("$store, as version $version saved it, comes back whole", async (fixture) => {
  const place = await world(savedTitles());
  const file = restoreFile(place.folder, fixture);
  await checks[fixture.store](place, fixture);
  await place.close();
  expect(versionOf(file), "a new version needs a fixture of its own").toBe(newest(fixture.store).version);
});

test("every table that holds users' records has rows in a fixture", () => {
  const packages = fileURLToPath(new URL("../..", import.meta.url));
  // The index is a cache, and a change to its tables names a new file.
  const sources = readdirSync(packages)
    .filter((name) => name !== "index")
    .flatMap((name) =>
      readdirSync(join(packages, name, "src"), { recursive: true }).map((file) => join(name, "src", file)),
    )
    .filter((file) => /(?<!\.test)\.ts$/.test(file));
  const saved = [...fixtures, ...fixturesOf("postgres")];
  // A line that starts with an asterisk is part of a doc comment.
  const stores = sources
    .map((file) => ({
      file,
      tables: readFileSync(join(packages, file), "utf8").match(/(?<=^(?! \*).*CREATE TABLE )[a-z_]+/gm),
    }))
    .filter(({ tables }) => tables);
  const isSaved = ({ tables }) =>
    saved.some(({ sql }) => tables.every((table) => sql.includes(`INSERT INTO ${table} `)));
  expect(stores.filter((store) => !isSaved(store))).toEqual([]);
  expect(stores).toHaveLength(saved.filter(({ version }) => version === 1).length);
});

const add = ({ gateway }) => gateway.call({ tool: "notes_add", args: { title: "new" } });

/** A request that needs each store. */
const uses = {
  ledger: add,
  approvals: ({ gateway }) => gateway.call({ tool: "notes_remove", args: { id: 1 } }),
  grades: ({ gateway }) => gateway.call({ tool: "notes_add" }, { policy: { min_grade: "C" } }),
  tasks: (home) => askA2a(home, "ListTasks", {}),
  async deliveries(home) {
    const stop = new AbortController();
    const webhooks = await openWebhooks(home, { signal: stop.signal, onEvent() {} });
    const result = await webhooks.receive("push", { body: Buffer.from("new"), payload: {} });
    stop.abort();
    return webhooks.closed.then(() => result);
  },
  "agent-runs": async (home) => (await home.agent()).operator.runs(),
  "agent-memory": async (home) => (await home.agent()).operator.memories(),
  "loops/journal": (home) =>
    home
      .loops()
      .then((loops) => loops.list())
      .catch(toFailure),
};
const disposable = {
  // Calls go on without a guard, so only a check tells of it.
  guard: (home) => home.doctor(),
  continuations: ({ gateway }) => gateway.next("n_part"),
  reads: add,
};

function makeNewer(file) {
  openDatabase(file, { migrations: Array(99).fill("") }).close();
}

describe.each([
  ["is from a later release", makeNewer, "has format version 99", { ...uses, ...disposable }],
  ["is cut short", (file) => truncateSync(file, statSync(file).size / 2), "is damaged", uses],
  ["is no database", (file) => writeFileSync(file, "notes".repeat(1024)), "is damaged", uses],
])("a store that %s", (_, spoil, message, stores) => {
  test.each(Object.keys(stores))("is named and left as it was, and nothing is sent: %s", async (store) => {
    const { home, folder, writes } = await world(savedTitles());
    const file = restoreFile(folder, newest(store));
    spoil(file);
    const before = readFileSync(file, "base64");
    const { error } = await stores[store](home);
    expect(error.message).toContain(`${file} ${message}`);
    await home.close();
    expect([readFileSync(file, "base64") === before, writes()]).toEqual([true, []]);
  });
});

test("damaged stores that hold nothing of lasting worth are made anew", async () => {
  const { home, folder } = await world(savedTitles());
  for (const store of Object.keys(disposable)) truncateSync(restoreFile(folder, newest(store)), 5000);
  expect((await add(home)).ok).toBe(true);
  const { next } = await home.gateway.list({ limit: 1 });
  expect((await home.gateway.next(next)).data).toMatchObject([{ name: "notes_edit" }]);
});
