import { CLI, cliIn, startKubernetes, tempFolder } from "@toolrail/testing";
import { connectMcp } from "@toolrail/testing/mcp";
import { afterAll, beforeAll, expect, test, vi } from "vitest";

let kubernetes;
beforeAll(async () => {
  kubernetes = await startKubernetes();
});
afterAll(() => kubernetes?.stop());

/** An MCP client on a new home that has the document which the cluster serves, and nothing else. */
async function setUp(person?) {
  const home = tempFolder({ ".env": `K8S_TOKEN=${kubernetes.token}` });
  const flags = ["--namespace", "k8s", "--ca", kubernetes.ca, "--auth-env", "K8S_TOKEN"];
  const added = await cliIn(home)("add", `${kubernetes.url}/openapi/v2`, ...flags);
  expect(added.result).toMatchObject({ ok: true });
  const server = { command: process.execPath, args: [CLI, "mcp"], env: { TOOLRAIL_HOME: home } };
  const { use } = await connectMcp("2.x", server, person);
  const create = (name) => use("call", { tool: "k8s_createCoreV1Namespace", args: { metadata: { name } } });
  return { use, create };
}
const statusOf = async (path) => (await kubernetes.api("GET", path)).status;

test("undo of a namespace asks a person about what others put in it", { timeout: 180_000 }, async () => {
  const asked = [];
  const { use, create } = await setUp((message) => asked.push(message) < 0);
  const { write_id, undoable } = await create("shared");
  expect(undoable).toBe(true);
  await kubernetes.api("POST", "/api/v1/namespaces/shared/secrets", {
    metadata: { name: "their-secret" },
    stringData: { password: "correct-horse" },
  });
  await kubernetes.api("POST", "/apis/coordination.k8s.io/v1/namespaces/shared/leases", {
    metadata: { name: "their-lease" },
  });

  expect((await use("undo", { write_id })).isError).toBe(true);
  expect(asked).toEqual([expect.stringMatching(/secrets .*"their-secret".*leases .*"their-lease"/s)]);
  expect(asked[0]).not.toMatch(/correct-horse|could not be listed/);
  expect(await statusOf("/api/v1/namespaces/shared/secrets/their-secret")).toBe(200);
  expect((await kubernetes.api("GET", "/api/v1/namespaces/shared")).data.status.phase).toBe("Active");
});

test("undo of an empty namespace asks nobody, and says that it is under way", { timeout: 180_000 }, async () => {
  const { use, create } = await setUp();
  const { write_id } = await create("empty");
  // The namespace controller waits five seconds before it starts.
  expect(await use("undo", { write_id })).toMatchObject({ isError: false, data: { state: "undoing" } });
  await vi.waitFor(async () => expect(await statusOf("/api/v1/namespaces/empty")).toBe(404), 90_000);
  expect(await use("undo", { write_id })).toMatchObject({ isError: false, data: { state: "undone" } });
});
