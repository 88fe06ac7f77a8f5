import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { cliIn, serveNotes, tempFolder } from "@toolrail/testing";
import { connectMcp } from "@toolrail/testing/mcp";
import { startPostgres } from "@toolrail/testing/postgres";
import { expect, onTestFinished, test, vi } from "vitest";

const TOKEN = "the-agent-token-for-tests";
const KEYS = Array.from({ length: 90 }, (_, index) => `key-${index}`);
const PUT_OFF = ["LEDGER_UNAVAILABLE", "DATABASE_UNAVAILABLE", "WRITE_IN_PROGRESS", "NO_ANSWER"];

async function startReplica(catalog, databaseUrl) {
  const home = tempFolder();
  cpSync(catalog, join(home, "catalog"), { recursive: true });
  writeFileSync(join(home, ".env"), `TOOLRAIL_DATABASE_URL=${databaseUrl}\n`);
  const running = cliIn(home, { TOOLRAIL_TOKEN: TOKEN })("serve", "--port", "0");
  const kill = () => running.child.kill("SIGKILL");
  onTestFinished(async () => void (kill() && (await running)));
  let log = "";
  running.child.stderr.on("data", (text) => (log += text));
  const [url] = await vi.waitUntil(() => /http:\/\/127\.0\.0\.1:\d+/.exec(log), { timeout: 40_000 });
  const { use } = await connectMcp("2.x", { url: `${url}/mcp`, token: TOKEN });
  const noAnswer = () => ({ error: { code: "NO_ANSWER" } });
  const call = (key) => use("call", { tool: "notes_add", args: { text: key }, idempotency_key: key });
  const write = (key) => Promise.race([call(key).catch(noAnswer), running.then(noAnswer)]);
  return { write, kill, log: () => log };
}

/** Sends a write until it has an answer that will not change. */
async function settled(replica, key) {
  for (;;) {
    const result = await replica.write(key);
    if (!PUT_OFF.includes(result.error?.code)) return result;
    await sleep(100);
  }
}

test("racing keyed writes on two replicas, through a kill and a database crash, are made once and kept", async () => {
  const postgres = await startPostgres();
  onTestFinished(postgres.stop);
  const url = await postgres.emptyUrl();
  // The API never answers this write, so the kill is sure to cut one short.
  const notes = await serveNotes(() => {});
  const [doomed, survivor] = await Promise.all([1, 2].map(() => startReplica(join(notes.home, "catalog"), url)));
  const cutShort = doomed.write("hang");
  await vi.waitUntil(() => notes.texts().includes("hang"), { timeout: 30_000 });

  const faults = { 30: () => postgres.crash().then(postgres.restart), 60: doomed.kill };
  const acknowledged = [];
  const waiting = KEYS.entries();
  const client = async () => {
    for (const [index, key] of waiting) {
      const [first, second] = await Promise.all([doomed.write(key), settled(survivor, key), faults[index]?.()]);
      for (const result of [first, second]) if (result.ok) acknowledged.push({ key, ...result });
      if (!second.ok) expect(second.error.code).toBe("OUTCOME_UNKNOWN");
    }
  };
  await Promise.all([1, 2, 3, 4].map(client));

  expect((await cutShort).ok).toBeFalsy();
  expect((await settled(survivor, "hang")).error.code).toBe("OUTCOME_UNKNOWN");
  // Each fault can leave unknown only the writes that the four clients had in flight.
  expect(new Set(acknowledged.map(({ key }) => key)).size).toBeGreaterThanOrEqual(KEYS.length - 8);
  for (const { key, write_id, data, warnings } of acknowledged) {
    expect(notes.texts()).toContain(key);
    const again = await settled(survivor, key);
    // A success that warned of not being recorded is unknown if its replica died before it could catch up.
    expect(again).toMatchObject(warnings && !again.ok ? { error: { write_id } } : { replayed: true, write_id, data });
  }
  expect(notes.texts()).toEqual([...new Set(notes.texts())]);
  expect(doomed.log() + survivor.log()).not.toContain("unshown");
}, 120_000);
