import { cliIn, startKubernetes, startVault, tempFolder } from "@toolrail/testing";
import { connectMcp } from "@toolrail/testing/mcp";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";

/** A new home with the document that a service serves, and an MCP client on it for each set of flags. */
async function addDocument(document, token, ...flags) {
  const toolrail = cliIn(tempFolder({ ".env": `SERVICE_TOKEN=${token}` }));
  const credentials = ["--auth-env", "SERVICE_TOKEN", "--document-env", "SERVICE_TOKEN"];
  const { result: added } = await toolrail("add", document, ...credentials, ...flags);
  expect(added).toMatchObject({ ok: true });
  const connect = async (person, ...more) => {
    const { result } = await toolrail("mcp", ...more, "--print-config");
    return (await connectMcp("2.x", result.mcpServers.toolrail, person)).use;
  };
  return { toolrail, added: added.data, connect };
}

describe("Vault", () => {
  let vault;
  beforeAll(async () => {
    vault = await startVault();
  });
  afterAll(() => vault?.stop());
  const addVault = () => addDocument(vault.document, vault.token, "--namespace", "vault", "--base-url", vault.url);

  test("destroying a secret needs a person, and writing one does not", async () => {
    const { toolrail, added, connect } = await addVault();
    const { effects } = (await toolrail("check")).result.data;
    expect(effects).toHaveLength(added.inferred_effects);
    const destroy = { tool: "vault_kv-v2-destroy-versions", args: { path: "db", versions: [1] } };
    expect(effects).toContainEqual({ tool: destroy.tool, effect: "destructive", reason: 'its id says "destroy"' });

    const unattended = await connect();
    const write = { tool: "vault_kv-v2-write", args: { path: "db", data: { host: "db.internal" } } };
    expect(await unattended("call", write)).toMatchObject({ ok: true });
    expect((await unattended("call", destroy)).error.code).toBe("CONFIRMATION_REQUIRED");
    expect((await vault.api("GET", "/secret/data/db")).status).toBe(200);

    const person = vi.fn(() => true);
    expect(await (await connect(person))("call", destroy)).toMatchObject({ ok: true });
    expect(person).toHaveBeenCalledOnce();
    expect((await vault.api("GET", "/secret/data/db")).data.data.metadata.destroyed).toBe(true);
  });

  test("a read-only agent can look up by POST, and cannot rotate by GET", async () => {
    await vault.api("POST", "/sys/mounts/pki", { type: "pki" });
    await vault.api("POST", "/identity/entity", { name: "ada" });
    const { toolrail, connect } = await addVault();
    const use = await connect(undefined, "--read-only");
    const found = await use("read", { tool: "vault_entity-look-up", args: { name: "ada" } });
    expect(found).toMatchObject({ ok: true, data: { data: { name: "ada" } } });
    expect((await use("read", { tool: "vault_pki-rotate-crl" })).error.code).toBe("TOOL_DISABLED");
    expect((await toolrail("history")).result.data).toEqual([]);
  });
});

describe("Kubernetes", () => {
  let cluster;
  beforeAll(async () => {
    cluster = await startKubernetes();
  }, 180_000);
  afterAll(() => cluster?.stop());

  test("evicting a pod needs a person, creating one does not, and exec is no read", async () => {
    const flags = ["--namespace", "k8s", "--base-url", cluster.url, "--ca", cluster.ca];
    const { connect } = await addDocument(`${cluster.url}/openapi/v3/api/v1`, cluster.token, ...flags);
    const use = await connect();
    const [place, metadata] = [{ namespace: "default" }, { name: "web" }];
    await cluster.api("POST", "/api/v1/namespaces/default/serviceaccounts", { metadata: { name: "default" } });
    const pod = { ...place, metadata, spec: { containers: [{ name: "web", image: "web" }] } };
    expect(await use("call", { tool: "k8s_createCoreV1NamespacedPod", args: pod })).toMatchObject({ ok: true });

    const args = { ...place, name: "web" };
    const evicted = await use("call", { tool: "k8s_createCoreV1NamespacedPodEviction", args: { ...args, metadata } });
    expect(evicted.error.code).toBe("CONFIRMATION_REQUIRED");
    expect(await use("read", { tool: "k8s_readCoreV1NamespacedPod", args })).toMatchObject({ ok: true });
    expect((await use("read", { tool: "k8s_connectCoreV1GetNamespacedPodExec", args })).error.code).toBe("NOT_A_READ");
  });
});
