import { join } from "node:path";
import { openHome } from "@toolrail/home";
import { sqliteDeliveries } from "@toolrail/loop-runtime/deliveries";
import { openDatabase } from "@toolrail/sqlite";
import { tempFolder } from "@toolrail/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { openWebhooks } from "./webhooks.ts";

/** A webhook whose runs park at once, and a clock that the test moves past any lease. */
async function setUp() {
  const folder = tempFolder({
    "config.yaml": { webhooks: { push: { loop: "work/loop.yaml", secret_env: "SECRET" } } },
    "work/loop.yaml": {
      goal: "g",
      checks: ["true"],
      agent: { command: ["true"] },
      git: false,
      sandbox: false,
      gates: ["start"],
    },
  });
  const [home, stop, events] = [openHome({ folder }), new AbortController(), []];
  const webhooks = await openWebhooks(home, { signal: stop.signal, onEvent: (event) => events.push(event) });
  const store = sqliteDeliveries(home.paths.data);
  onTestFinished(async () => {
    vi.useRealTimers();
    stop.abort();
    await webhooks.closed;
    await home.close();
    store.close();
  });
  const deliver = async (id) => (await webhooks.receive("push", { id, body: Buffer.from(id), payload: {} })).data;
  const started = () => events.filter(({ status }) => status === "started").map(({ delivery }) => delivery);
  const lapse = () => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 600_000, shouldAdvanceTime: true });
  return { home, store, deliver, started, lapse };
}

test("a delivery whose taker died keeps its place, and starts when its lease lapses", async () => {
  const { store, deliver, started, lapse } = await setUp();
  await Promise.all([store.add({ webhook: "push", digest: "d", id: "first", payload: {} }), store.take("push")]);
  expect(await deliver("second")).toEqual({ status: "queued" });
  expect(started()).toEqual([]);
  lapse();
  await deliver("third");
  await vi.waitFor(() => expect(started()).toEqual(["first", "second", "third"]), 20_000);
});

test("a run that the store failed to note is reported, and is not started again", async () => {
  const { home, store, deliver, started, lapse } = await setUp();
  await store.countWaiting("push");
  const database = openDatabase(join(home.paths.data, "deliveries.db"), { migrations: ["", ""] });
  database.exec("CREATE TRIGGER down BEFORE UPDATE OF run_id ON deliveries BEGIN SELECT raise(FAIL, 'down'); END");
  const { status, run_id } = await deliver("first");
  expect(status).toBe("started");
  lapse();
  database.exec("DROP TRIGGER down").close();
  await deliver("second");
  await vi.waitFor(() => expect(started()).toEqual(["first", "second"]), 20_000);
  expect(await deliver("first")).toEqual({ status: "repeated", run_id });
});
