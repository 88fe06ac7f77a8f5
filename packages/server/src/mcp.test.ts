import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { serve } from "@toolrail/testing";
import { connectMcp, SDK_LINES } from "@toolrail/testing/mcp";
import { describe, expect, test, vi } from "vitest";
import { AGENT, notesAt, OPERATOR, serverWith } from "./test-utils.ts";

const ADD = { tool: "notes_add", args: { text: "hello" }, idempotency_key: "k1" };
const REMOVE = { tool: "notes_remove", args: { id: "7" } };

async function start(ci = {}) {
  const api = await serve(() => ({ json: { id: "7" } }));
  const config = { callers: { ci: { token_env: "CI_TOKEN", ...ci } }, selections: { reading: ["notes_list"] } };
  const files = { "catalog/notes.json": notesAt(api.url), "config.yaml": config };
  const server = await serverWith(files, { env: { CI_TOKEN: "ci-token" } });
  return { ...server, api, as: (token) => ({ url: `${server.url}/mcp`, token }) };
}

describe.each(SDK_LINES)("a %s client", (line) => {
  test("searches, writes once for a key, and undoes, and its token goes no further", async () => {
    const { as, api, logs } = await start();
    const { client, use } = await connectMcp(line, as(AGENT));
    expect(JSON.stringify(await client.listTools()).length).toBeLessThan(4500);
    expect((await use("search", { query: "add a note" })).data[0].name).toBe("notes_add");
    const { write_id } = await use("call", ADD);
    expect(await use("call", ADD)).toMatchObject({ write_id, replayed: true });
    expect(await use("undo", { write_id })).toMatchObject({ ok: true });

    expect(api.requests.map(({ method }) => method)).toEqual(["POST", "DELETE"]);
    const calls = logs.filter(({ event }) => event === "call");
    expect(calls.map(({ tool, caller }) => `${caller} ${tool}`)).toEqual([
      "local notes_add",
      "local notes_add",
      "local undo",
    ]);
    expect(JSON.stringify([api.requests, logs])).not.toContain(AGENT);
  });

  test("of a caller with a selection knows only that, and may have it listed directly", async () => {
    const { as } = await start({ selection: "reading", direct: true });
    const { client, use } = await connectMcp(line, as("ci-token"));
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["notes_list", "next"]);
    expect(await use("notes_list", {})).toMatchObject({ ok: true });
    await expect(use("notes_add", {})).rejects.toThrow("There is no tool named notes_add");
  });

  test.each([true, false])("of an operator has its user confirm a destructive call: %s", async (answer) => {
    const { as, api } = await start();
    const person = vi.fn(() => answer);
    const { use } = await connectMcp(line, as(OPERATOR), person);
    expect(await use("call", REMOVE)).toMatchObject({ ok: answer });
    expect(person).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('notes_remove {"id":"7"}'));
    expect(api.requests).toHaveLength(Number(answer));
  });

  test.each([AGENT, "ci-token"])("with %s cannot confirm for itself, and waits for an operator", async (token) => {
    const { as, api, home } = await start();
    const person = vi.fn(() => true);
    const { use } = await connectMcp(line, as(token), person);
    const { error } = await use("call", REMOVE);
    expect([error.code, person.mock.calls, api.requests]).toEqual(["CONFIRMATION_REQUIRED", [], []]);
    await home.gateway.operator.answer({ id: error.approval_id, granted: true });
    expect(await use("call", REMOVE)).toMatchObject({ ok: true });
  });

  test("of a named caller confirms when confirm_in_client says so", async () => {
    const { as } = await start({ confirm_in_client: true });
    const { use } = await connectMcp(line, as("ci-token"), () => true);
    expect(await use("call", REMOVE)).toMatchObject({ ok: true });
  });

  test("has keys and writes of its own", async () => {
    const { as, api } = await start();
    const [local, ci] = await Promise.all([connectMcp(line, as(AGENT)), connectMcp(line, as("ci-token"))]);
    const { write_id } = await local.use("call", ADD);
    expect(await ci.use("call", ADD)).toMatchObject({ ok: true, replayed: false });
    expect(await ci.use("undo", { write_id })).toMatchObject({ ok: false });
    expect(api.requests.map(({ method }) => method)).toEqual(["POST", "POST"]);
  });

  test("sees changes to the catalog and to its policy without connecting again", async () => {
    const { as, api, home } = await start();
    const { client, use } = await connectMcp(line, as("ci-token"));
    writeFileSync(join(home.paths.catalog, "memos.json"), JSON.stringify(notesAt(api.url, "memos")));
    expect(await use("read", { tool: "memos_list" })).toMatchObject({ ok: true });
    expect((await client.listTools()).tools[0].description).toContain("memos (3)");

    writeFileSync(home.paths.config, "callers: { ci: { token_env: CI_TOKEN, policy: { read_only: true } } }");
    expect((await use("call", ADD)).error.code).toBe("TOOL_DISABLED");
    writeFileSync(home.paths.config, "{}");
    await expect(use("read", { tool: "memos_list" })).rejects.toThrow();
  });
});
