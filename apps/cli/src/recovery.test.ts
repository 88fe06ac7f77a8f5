import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { toFailure } from "@toolrail/error-shape";
import { CLI, cliIn, serve, serveNotes, tempFolder } from "@toolrail/testing";
import { expect, test } from "vitest";
import { readArguments, readBatch } from "./input.ts";

/** Runs the CLI where no file can pass `blocks` of 512 bytes, which is a full disk that needs no mount. */
async function withLittleRoom(home, blocks, command) {
  const script = `ulimit -f ${blocks}; exec "$0" "$1" ${command}`;
  const child = spawn("sh", ["-c", script, process.execPath, CLI], { cwd: home, env: { TOOLRAIL_HOME: home } });
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { stdout, stderr, status: child.exitCode };
}

test("on a full disk, add --force keeps the old namespace", async () => {
  const paths = { "/a": { get: { operationId: "a", description: "long ".repeat(1000) } } };
  const old = "namespace: x\nbase_url: http://127.0.0.1:1\ntools: { a: { description: A, method: GET, path: / } }";
  const home = tempFolder({ "catalog/x.yaml": old, "x.json": { openapi: "3.1.0", info: { title: "X" }, paths } });
  const { stdout } = await withLittleRoom(home, 2, "add x.json --force");
  expect(JSON.parse(stdout).error).toMatchObject({
    code: "STORAGE_UNAVAILABLE",
    message: expect.stringContaining("x.json"),
  });
  expect(readFileSync(join(home, "catalog/x.yaml"), "utf8")).toBe(old);
  expect([readdirSync(join(home, "catalog/.documents")), readdirSync(join(home, "removed"))]).toEqual([[], []]);
});

test("output that a full disk cuts short is a failure, and says so", async () => {
  expect(await withLittleRoom(tempFolder(), 1, "--help > out")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("could not be printed"),
  });
});

test("a write whose reader has gone gives its result on standard error", async () => {
  const { home, texts } = await serveNotes();
  const run = cliIn(home)("call", "notes_add", { text: "three" });
  run.child.stdout.destroy();
  const { status, stderr } = await run;
  const [said, result] = stderr.split("\n");
  expect([status, texts(), JSON.parse(result).data.id]).toEqual([0, ["one", "two", "three"], "3"]);
  expect(said).toContain(`toolrail history has it as ${JSON.parse(result).write_id}`);
});

test("Ctrl+C in a batch takes back what it can, and names the write to settle", async () => {
  const { home, texts } = await serveNotes(() => run.child.kill("SIGINT"));
  const run = cliIn(home)("batch", "-");
  run.child.stdin.end(JSON.stringify(["a", "hang", "never"].map((text) => ({ tool: "notes_add", args: { text } }))));
  const { ops, cause } = (await run).result.error;
  expect([ops.map(({ state }) => state), texts()]).toEqual([
    ["undone", "unknown", "not_run"],
    ["one", "two", "hang"],
  ]);
  expect(cause.next_step).toContain(`toolrail resolve ${ops[1].write_id}`);
});

test("Ctrl+C ends an add that waits on a silent host", async () => {
  const { url } = await serve(() => void run.child.kill("SIGINT"));
  const run = cliIn(tempFolder())("add", `${url}/api.json`);
  expect(await run).toMatchObject({ status: 1, result: { error: { code: "CANCELLED" } } });
});

test("mcp, stopped during a write, names it in the client's log", async () => {
  const { home } = await serveNotes(() => child.kill("SIGTERM"));
  const child = spawn(process.execPath, [CLI, "mcp"], { env: { TOOLRAIL_HOME: home } });
  const clientInfo = { name: "test", version: "1" };
  const requests = [
    { method: "initialize", params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo } },
    { method: "tools/call", params: { name: "call", arguments: { tool: "notes_add", args: { text: "hang" } } } },
  ];
  child.stdin.write(requests.map((each, id) => `${JSON.stringify({ jsonrpc: "2.0", id, ...each })}\n`).join(""));
  expect(await text(child.stderr)).toMatch(/^w_\w+ \(notes_add\) is unknown; see toolrail history/);
});

test.each([
  [" ", "Nothing was given"],
  ["{“key”: “s3cret”}", "curly quotes"],
  ["{key:s3cret}", "If your shell strips them"],
  ["'{key:s3cret}'", "If your shell strips them"],
  ['{"key":\u00A0"s3cret"}', "no-break"],
  ["@args.json", "give - and add < FILE"],
  ["key=s3cret", "Quote one JSON object"],
])("the arguments %j are refused with their cause, and not quoted", async (given, advice) => {
  const { error } = toFailure(await readArguments(given).catch((thrown) => thrown));
  expect([error.code, `${error.message} ${error.next_step}`]).toEqual(["USAGE", expect.stringContaining(advice)]);
  expect(JSON.stringify(error)).not.toContain("s3cret");
});

test.each([
  ["# nothing yet", "is empty"],
  ["ops: [{ tool: a, args: { id: “1” } }]", "curly"],
  ["notes_add", "is not a batch"],
])("the batch file %j %s", async (content, cause) => {
  await expect(readBatch(join(tempFolder({ "b.yaml": content }), "b.yaml"))).rejects.toThrow(cause);
});
