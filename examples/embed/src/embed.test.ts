import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { promisify } from "node:util";
import { tempFolder } from "@toolrail/testing";
import { connectMcp, SDK_LINES } from "@toolrail/testing/mcp";
import { expect, onTestFinished, test } from "vitest";

const ADD = { tool: "notes_add", args: { text: "Buy tea" }, idempotency_key: "k1" };

const program = (file) => ({
  command: process.execPath,
  args: ["--conditions=@toolrail/source", "--import", "tsx", join(import.meta.dirname, file)],
  env: { TOOLRAIL_HOME: tempFolder(), PORT: "0" },
});

test("the function is found, run once and undone in process", async () => {
  const { command, args, env } = program("in-process.ts");
  expect(JSON.parse((await promisify(execFile)(command, args, { env })).stdout)).toMatchObject({
    found: { data: [{ name: "notes_add" }] },
    again: { replayed: true },
    written: ["Buy tea"],
    left: [],
  });
});

test("the web app serves it to both lines of clients, beside its own routes", async () => {
  const { command, args, env } = program("web-app.ts");
  const child = spawn(command, args, { env });
  onTestFinished(() => void child.kill());
  const url = String(await once(child.stdout, "data")).trim();
  for (const line of SDK_LINES) {
    const { use } = await connectMcp(line, { url: `${url}/mcp` });
    expect(await use("call", ADD)).toMatchObject({ ok: true, replayed: line !== SDK_LINES[0] });
  }
  expect(await (await fetch(`${url}/notes`)).json()).toEqual(["Buy tea"]);
});

test("the MCP server offers it beside its own tool", async () => {
  const { use } = await connectMcp("1.x", program("sdk-server.ts"));
  const { write_id } = await use("call", ADD);
  expect(await use("count_notes", {})).toMatchObject({ count: 1 });
  await use("undo", { write_id });
  expect(await use("count_notes", {})).toMatchObject({ count: 0 });
});
