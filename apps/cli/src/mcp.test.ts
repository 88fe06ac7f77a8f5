import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { cliIn, serve, tempFolder } from "@toolrail/testing";
import { connectMcp, SDK_LINES } from "@toolrail/testing/mcp";
import { describe, expect, test } from "vitest";

const notes = (base_url) => ({
  namespace: "notes",
  base_url,
  auth: { type: "bearer", env: "NOTES_TOKEN" },
  tools: {
    list: { description: "List notes", method: "GET", path: "/notes", params: { state: { enum: ["open", "done"] } } },
    create: {
      description: "Write a note",
      method: "POST",
      path: "/notes",
      params: { text: { type: "string" } },
      required: ["text"],
    },
  },
});

let printed;

async function setUp(line, handler, files = { ".env": "NOTES_TOKEN=s3cret" }) {
  const service = await serve(handler);
  const home = tempFolder({ "catalog/notes.json": notes(service.url), ...files });
  // Printed once, since it differs only in the home and each process costs a second.
  printed ??= (await cliIn(home)("mcp", "--print-config")).result.mcpServers.toolrail;
  const server = { ...printed, env: { ...printed.env, TOOLRAIL_HOME: home } };
  return { ...service, home, ...(await connectMcp(line, server)) };
}

describe.each(SDK_LINES)("with SDK %s", (line) => {
  test("lists a few small tools; searches, is corrected, and takes a new key without a restart", async () => {
    const { client, use, home, requests } = await setUp(line, () => ({ json: [] }), {});
    const { tools } = await client.listTools();
    const byName = Object.fromEntries(tools.map((tool) => [tool.name, tool]));
    expect(Object.keys(byName)).toEqual(["search", "describe", "read", "call", "batch", "run", "undo", "history"]);
    expect(byName.search.description).toContain("notes (2)");
    expect(byName.read).toMatchObject({
      description: expect.stringContaining("untrusted"),
      annotations: { readOnlyHint: true },
    });
    expect(JSON.stringify({ tools }).length).toBeLessThan(4500);
    if (line === "2.x") expect(client.getNegotiatedProtocolVersion()).toBe("2026-07-28");

    expect((await use("search", { query: "list my notes" })).data[0]).toMatchObject({
      name: "notes_list",
      disabled: "missing NOTES_TOKEN",
    });
    writeFileSync(join(home, ".env"), "NOTES_TOKEN=s3cret");

    const wrong = await use("read", { tool: "notes_list", args: '{"state":"opne"}', select: null });
    expect(wrong).toMatchObject({ isError: true, error: { code: "INVALID_ARGUMENT" } });
    expect(await use("read", { tool: "notes_list", args: wrong.error.corrected_example })).toMatchObject({
      isError: false,
      data: [],
    });
    expect(requests).toMatchObject([{ url: "/notes?state=open", headers: { authorization: "Bearer s3cret" } }]);
    expect((await use("describe", { tool: "notes_create" })).data.required).toEqual(["text"]);
    expect((await use("search", {})).data).toHaveLength(2);
  });

  test("every failure is a tool error in the one shape, and the session stays up", async () => {
    const { use, client, requests } = await setUp(line, () => ({ status: 422, json: { message: "text is too rude" } }));
    const create = { tool: "notes_create", args: { text: "x" } };
    expect(await use("call", create)).toMatchObject({
      isError: true,
      error: { status: 422, upstream: { message: "text is too rude" } },
    });
    expect((await use("call", { tol: create.tool, args: create.args })).error.corrected_example).toEqual(create);
    expect((await use("call", { tool: create.tool, text: "x" })).error.corrected_example).toEqual(create);
    expect((await use("read", create)).error.code).toBe("NOT_A_READ");
    await expect(client.callTool({ name: "notes_list", arguments: {} })).rejects.toThrow(
      "give its name as the tool of call",
    );
    expect((await use("search", { query: "note" })).ok).toBe(true);
    expect(requests).toHaveLength(1);
  });
});

test("cancelling a call ends its request", async () => {
  const controller = new AbortController();
  let closed;
  const { client } = await setUp("2.x", (_, response) => {
    closed = once(response, "close");
    controller.abort();
  });
  await expect(
    client.callTool({ name: "read", arguments: { tool: "notes_list" } }, { signal: controller.signal }),
  ).rejects.toThrow();
  await expect(closed).resolves.toEqual([]);
});

test("the server exits when its input closes", async () => {
  const run = cliIn(tempFolder())("mcp");
  run.child.stdin.end();
  expect(await run).toMatchObject({ status: 0, stdout: "" });
});
