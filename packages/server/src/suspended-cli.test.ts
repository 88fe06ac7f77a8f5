import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { serveNotes } from "@toolrail/testing";
import { CLI } from "@toolrail/testing/cli";
import { expect, onTestFinished, test } from "vitest";
import { AGENT, serverWith } from "./test-utils.ts";

/** Loaded into the CLI, which then suspends itself just before it commits its write's record. */
const SUSPEND = `
import { writeSync } from "node:fs";
import { createRequire } from "node:module";
const Sqlite = createRequire(${JSON.stringify(CLI)})("better-sqlite3");
const statement = Object.getPrototypeOf(new Sqlite(":memory:").prepare("SELECT 1"));
const { run } = statement;
statement.run = function (...values) {
  const result = run.apply(this, values);
  if (this.source.startsWith("INSERT INTO writes")) {
    writeSync(2, "suspended");
    process.kill(process.pid, "SIGSTOP");
  }
  return result;
};`;

test("a CLI that is suspended inside a commit holds up only other writes, which go on when it does", async () => {
  const notes = await serveNotes();
  const { home, send } = await serverWith({
    "catalog/notes.json": readFileSync(join(notes.home, "catalog/notes.json"), "utf8"),
    "suspend.mjs": SUSPEND,
  });
  const { root } = home.paths;
  const add = (text) => home.gateway.call({ tool: "notes_add", args: { text }, idempotency_key: text });
  await add("before");
  const words = ["--import", join(root, "suspend.mjs"), CLI, "call", "notes_add", '{"text":"from the CLI"}'];
  const cli = spawn(process.execPath, words, { env: { TOOLRAIL_HOME: root } });
  onTestFinished(() => void cli.kill("SIGKILL"));
  const exited = once(cli, "exit");
  expect(String(await once(cli.stderr, "data"))).toBe("suspended");

  // The server shares this event loop, so if its write blocked, the CLI would never be resumed in time.
  const waiting = add("meanwhile");
  for (let round = 0; round < 5; round++) {
    expect((await send("/health", { token: AGENT })).status).toBe(200);
    expect(await home.gateway.read({ tool: "notes_get", args: { id: "1" } })).toMatchObject({ ok: true });
    expect((await home.gateway.history({})).data).toHaveLength(1);
  }
  expect(notes.texts()).toEqual(["one", "two", "before"]);

  cli.kill("SIGCONT");
  expect([await waiting, await exited]).toMatchObject([{ ok: true }, [0, null]]);
  expect(notes.texts().slice(3).sort()).toEqual(["from the CLI", "meanwhile"]);
});
