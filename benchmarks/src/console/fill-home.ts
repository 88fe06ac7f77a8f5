// A home with more of everything that the console lists than one page shows.

import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import type { Result } from "@toolrail/gateway";
import { type Home, openHome } from "@toolrail/home";
import { readLoopFile } from "@toolrail/loop-runtime";
import type { Tool } from "@toolrail/schema-core";
import { toolHash } from "@toolrail/schema-core/catalog";
import Sqlite from "better-sqlite3";
import { listen } from "../common/listen.ts";
import { materialRoot } from "../common/material.ts";
import { homeWith } from "../search/homes.ts";
import { fillLedger } from "../writes/fill-ledger.ts";

/** How many of each thing the home holds. */
export const SIZES = { tools: 10_000, writes: 100_000, scripts: 60, approvals: 50, runs: 60 };

/** Fills the home anew, and starts the API that its writes go to. The index of its catalog is kept for the next run. */
export async function fillHome(): Promise<{ folder: string; close(): void }> {
  const folder = join(materialRoot(), "home-console");
  const catalog = join(folder, "catalog");
  if (!existsSync(catalog)) cpSync(join(homeWith(SIZES.tools), "catalog"), catalog, { recursive: true });
  rmSync(join(folder, "data"), { recursive: true, force: true });
  const api = createServer((_, response) => response.setHeader("content-type", "application/json").end('{"id":"1"}'));
  const url = await listen(api);
  const home = openHome({ folder, env: {} });

  await addNotesWithHeldChange(home, url);
  await storeGrades(home);
  await startRuns(home);
  const { gateway } = home;
  for (let n = 0; n < SIZES.approvals; n++)
    await gateway.call({ tool: "notes_deleteNote", args: { id: String(n) } }, { caller: `buyer-${n % 10}` });
  // The scripts are the oldest writes, so their page cannot find them by reading the newest.
  for (let n = 0; n < SIZES.scripts; n++)
    orThrow(await gateway.run({ code: `await call("notes_createNote", { text: "${n}" })` }));
  const { write_id = "" } = orThrow(await gateway.call({ tool: "notes_createNote", args: { text: "A note" } }));
  await home.close();
  fillLedger(join(folder, "data", "ledger.db"), write_id, SIZES.writes);
  return { folder, close: () => api.close() };
}

function orThrow<Data>(result: Result<Data>) {
  if (!result.ok) throw new Error(result.error.message);
  return result;
}

async function addNotesWithHeldChange(home: Home, url: string): Promise<void> {
  const file = join(home.paths.root, "notes.json");
  const operation = (operationId: string, rest = {}) => ({ operationId, responses: { 200: {} }, ...rest });
  const schema = { type: "object", properties: { text: { type: "string" } } };
  const write = (bulkOperation: string) => {
    const paths = {
      "/notes": { post: operation("createNote", { requestBody: { content: { "application/json": { schema } } } }) },
      "/notes/{id}": {
        parameters: [{ name: "id", in: "path", required: true, schema: { type: "string" } }],
        get: operation("getNote"),
        delete: operation("deleteNote"),
      },
      "/bulk": { post: operation(bulkOperation) },
    };
    writeFileSync(file, JSON.stringify({ openapi: "3.1.0", info: { title: "Notes" }, servers: [{ url }], paths }));
  };
  write("deleteAllNotes");
  await home.remove("notes");
  orThrow(await home.add(file, { namespace: "notes" }));
  write("searchNotes");
  orThrow(await home.refresh("notes"));
}

/** The grades are made up, since grading would call the real APIs. */
async function storeGrades(home: Home): Promise<void> {
  const finding = { code: "NO_EXAMPLE", source: "design", message: "It has no example", fix: "Add one." } as const;
  // A grade counts only with the hash of the whole tool, which the gateway does not give out.
  const cache = join(home.paths.root, "cache");
  const [newest = ""] = readdirSync(cache)
    .filter((name) => /^index-\d+\.db$/.test(name))
    .sort((a, b) => b.localeCompare(a, "en", { numeric: true }));
  const index = new Sqlite(join(cache, newest), { readonly: true });
  const rows = index.prepare<[], string>("SELECT tool FROM tools").pluck().all();
  index.close();
  const tools = rows.map((row): Tool => JSON.parse(row));
  await home.database.stores.grades.put(
    tools.map((tool) => ({
      ...({ name: tool.name, grade: "B", score: 4, pretest: "passed", reason: "It gave real data" } as const),
      findings: [finding, finding],
      evidence: { code: "OK", calls: [], values_hash: "" },
      graded_at: new Date().toISOString(),
      tool_hash: toolHash(tool),
    })),
  );
}

/** Each run waits at its start gate. */
async function startRuns(home: Home): Promise<void> {
  const loops = await home.loops();
  const directory = join(home.paths.root, "project");
  mkdirSync(directory, { recursive: true });
  for (let n = 0; n < SIZES.runs; n++) {
    const file = join(directory, `loop-${n}.json`);
    const loop = { goal: "Finish", checks: "false", agent: { command: "true" }, gates: "start", git: false };
    writeFileSync(file, JSON.stringify(loop));
    await (await loops.start(await readLoopFile(file), { directory })).result;
  }
}
