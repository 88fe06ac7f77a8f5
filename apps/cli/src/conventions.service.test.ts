import { CLI, cliIn, startKubernetes, startVault, tempFolder } from "@toolrail/testing";
import { connectMcp } from "@toolrail/testing/mcp";
import { expect, onTestFinished, test } from "vitest";

/** An MCP client on a new home that has the document which a service serves, with no overrides. */
async function connect(service, document, flags, person?) {
  const home = tempFolder({ ".env": `SERVICE_TOKEN=${service.token}` });
  const added = await cliIn(home)("add", document, "--auth-env", "SERVICE_TOKEN", ...flags);
  expect(added.result).toMatchObject({ ok: true });
  const server = { command: process.execPath, args: [CLI, "mcp"], env: { TOOLRAIL_HOME: home } };
  const { client, use } = await connectMcp("2.x", server, person);
  const call = async (tool, args, more = {}) => {
    const result = await use("call", { tool, args, ...more });
    expect(result.error).toBeUndefined();
    return result.data;
  };
  return { client, call };
}

test("a Deployment is created, patched, scaled and exposed on a numeric port", { timeout: 180_000 }, async () => {
  const kubernetes = await startKubernetes();
  onTestFinished(kubernetes.stop);
  const flags = ["--namespace", "k8s", "--ca", kubernetes.ca];
  const { client, call } = await connect(kubernetes, `${kubernetes.url}/openapi/v2`, flags);
  expect(client.getInstructions()).toContain("k8s (");

  const [namespace, name, labels] = ["default", "web", { app: "web" }];
  const containers = [{ name, image: "web:1", ports: [{ containerPort: 8080 }] }];
  await call("k8s_createAppsV1NamespacedDeployment", {
    namespace,
    metadata: { name },
    spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec: { containers } } },
  });
  const patch = (body) => call("k8s_patchAppsV1NamespacedDeployment", { namespace, name, body });
  await patch({ spec: { template: { spec: { containers: [{ name, image: "web:2" }] } } } });
  await patch([{ op: "add", path: "/spec/minReadySeconds", value: 5 }]);
  await call("k8s_patchAppsV1NamespacedDeploymentScale", { namespace, name, body: { spec: { replicas: 3 } } });
  const ports = [{ port: 80, targetPort: 8080 }];
  await call("k8s_createCoreV1NamespacedService", { namespace, metadata: { name }, spec: { selector: labels, ports } });

  expect((await kubernetes.api("GET", "/apis/apps/v1/namespaces/default/deployments/web")).data.spec).toMatchObject({
    replicas: 3,
    minReadySeconds: 5,
    template: { spec: { containers: [{ ...containers[0], image: "web:2" }] } },
  });
  expect((await kubernetes.api("GET", "/api/v1/namespaces/default/services/web")).data.spec).toMatchObject({ ports });
});

test("Vault's root is listed, a secret patched and an old version read", { timeout: 120_000 }, async () => {
  const vault = await startVault();
  onTestFinished(vault.stop);
  const flags = ["--namespace", "vault", "--base-url", vault.url];
  const empty = await cliIn(tempFolder())("add", vault.document, ...flags);
  expect(empty.result.error.message).toContain("--document-env");

  const asked = [];
  const person = (message) => asked.push(message) > 0;
  const { call } = await connect(vault, vault.document, [...flags, "--document-env", "SERVICE_TOKEN"], person);
  const path = "app/settings";
  await call("vault_kv-v2-write", { path, data: { color: "red", size: "small" } });
  await call("vault_kv-v2-patch", { path, data: { color: "blue" } });
  expect((await call("vault_kv-v2-list", { path: "" })).data.keys).toEqual(["app/"]);
  expect((await call("vault_kv-v2-list", { path: "app/" })).data.keys).toEqual(["settings"]);
  expect((await call("vault_kv-v2-read", { path })).data.data).toEqual({ color: "blue", size: "small" });
  expect(asked).toEqual([]);

  // The document does not declare `version` for a read.
  const old = await call("vault_kv-v2-read", { path, version: 1 }, { unchecked: true });
  expect(old.data.data).toEqual({ color: "red", size: "small" });
  expect(asked).toEqual([expect.stringContaining("unchecked")]);
});
