import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import { openApiDocument } from "./api.ts";
import { connect, initialize, type Use } from "./client.ts";

/** The server under test. `use` calls it as the caller that makes the load. */
export type Target = { url: string; api: string; home: string; use: Use };

/** `prepare` is not measured. `run` gives the outcome of each request. */
export type Load = {
  title: string;
  prepare?(target: Target): Promise<unknown>;
  run(target: Target): Promise<string[]>;
};

const atOnce = (length: number, send: (place: number) => Promise<string>) =>
  Promise.all(Array.from({ length }, (_, place) => send(place)));

const reads = (count: number, tool: string, select?: string) => (target: Target) =>
  atOnce(count, () => target.use("read", { tool, select }));

const inRounds = (rounds: number, run: Load["run"]) => async (target: Target) => {
  const outcomes: string[] = [];
  for (let round = 0; round < rounds; round++) outcomes.push(...(await run(target)));
  return outcomes;
};

const largeWrites = ({ use }: Target) =>
  atOnce(20, (place) => use("call", { tool: "load_copy", args: { text: String(place) } }));

const write = ({ use }: Target, key: string) => use("call", { tool: "load_add", idempotency_key: key });

function changeDocument({ home, api, use }: Target, version: string): Promise<string> {
  writeFileSync(join(home, "catalog", "things.json"), JSON.stringify(openApiDocument(api, 12_000, version)));
  return use("search", { query: "get one thing" });
}

const initializes = (experimental: object) => (target: Target) =>
  atOnce(120, async () => {
    const { status } = await initialize(target.url, "heavy", { experimental });
    return status === 200 ? "ok" : `HTTP ${status}`;
  });

export const LOADS: Record<string, Load> = {
  none: { title: "None", run: () => sleep(2000, []) },
  select: {
    title: "20 heavy `select`s on a 50 KB reply",
    run: reads(20, "load_medium", "length([*].length($[*].length($[?id < `0` && contains(note, 'x')])))"),
  },
  burst: {
    title: "300 `select`s that each take a few milliseconds",
    run: reads(300, "load_medium", "length([:20].length($[?id < `0` && contains(note, 'x')]))"),
  },
  unique: {
    title: "4 dry runs with 60,000 `uniqueItems` objects",
    run: ({ use }) =>
      atOnce(4, (place) => {
        const items = Array.from({ length: 60_000 }, (_, id) => ({ id: id + place }));
        return use("call", { tool: "load_add", args: { items }, dry_run: true });
      }),
  },
  pattern: {
    title: "5 arguments on which a pattern backtracks",
    run: ({ use }) => atOnce(5, (place) => use("call", { tool: "load_add", args: { code: "a".repeat(60) + place } })),
  },
  batch: {
    title: "A batch of 20 writes on which a pattern is slow",
    async run({ use }) {
      const ops = Array.from({ length: 20 }, () => ({ tool: "load_add", args: { label: `${"a".repeat(20)}!` } }));
      return [await use("batch", { ops, allow_irreversible: true })];
    },
  },
  "batch-replies": {
    title: "A batch of 50 reads of 15 MB",
    run: async ({ use }) => [await use("batch", { ops: Array.from({ length: 50 }, () => ({ tool: "load_large" })) })],
  },
  pages: { title: "300 reads of 250 KB", run: reads(300, "load_page") },
  empties: { title: "10 reads of 15 MB of `{}`", run: reads(10, "load_empties") },
  large: { title: "50 reads of 15 MB of ordinary records, 10 at once", run: inRounds(5, reads(10, "load_large")) },
  approvals: {
    title: "199 requests of 3.9 MB that need a person",
    run: ({ use }) =>
      atOnce(199, (place) => use("call", { tool: "load_erase", args: { text: place + "word ".repeat(780_000) } })),
  },
  replies: { title: "20 writes with replies of 15 MB", run: largeWrites },
  history: {
    title: "20 pages of history after those writes",
    prepare: largeWrites,
    run: ({ use }) => atOnce(20, () => use("history", {})),
  },
  initialize: {
    title: "120 `initialize` requests with 99 KB of `{}`",
    run: initializes({ a: { list: Array.from({ length: 33_000 }, () => ({})) } }),
  },
  "initialize-text": {
    title: "120 `initialize` requests with 99 KB of text",
    run: initializes({ a: { text: "x".repeat(99_000) } }),
  },
  drip: { title: "100 replies that send 15 MB and then drip", run: reads(100, "load_drip") },
  lock: {
    title: "A write while another process holds the ledger's lock for 3 s",
    prepare: (target) => write(target, "first"),
    async run(target) {
      const ledger = new Database(join(target.home, "data", "ledger.db"), { fileMustExist: true });
      ledger.exec("BEGIN IMMEDIATE");
      const written = write(target, "second");
      await sleep(3000);
      ledger.close();
      return [await written];
    },
  },
  document: {
    title: "A change to a document of 12,000 operations",
    prepare: (target) => changeDocument(target, "1"),
    run: async (target) => [await changeDocument(target, "2")],
  },
  searches: {
    title: "300 searches of that document",
    prepare: (target) => changeDocument(target, "1"),
    run: ({ use }) => atOnce(300, (place) => use("search", { query: `get one thing of kind ${place}` })),
  },
  scripts: {
    title: "2 endless scripts from each of 3 callers, then a fourth caller's script",
    async run({ url }) {
      const endless = ["heavy", "second", "third", "heavy", "second", "third"].map(async (caller) =>
        (await connect(url, caller))("run", { code: "for (;;);" }),
      );
      await sleep(1000);
      const short = (await connect(url, "other"))("run", { code: "return 1" });
      return [await Promise.race([short, Promise.race(endless).then(() => "late")]), ...(await Promise.all(endless))];
    },
  },
};
