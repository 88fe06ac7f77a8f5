import { cpSync } from "node:fs";
import { join } from "node:path";
import {
  CLI,
  cliIn,
  filesHolding,
  serveNotes,
  startGitea,
  startKubernetes,
  startVault,
  tempFolder,
} from "@toolrail/testing";
import { openHome } from "@toolrail/testing/home";
import { connectMcp } from "@toolrail/testing/mcp";
import { startPostgres } from "@toolrail/testing/postgres";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";

const connect = async (home) => {
  const server = { command: process.execPath, args: [CLI, "mcp"], env: { TOOLRAIL_HOME: home } };
  return (await connectMcp("2.x", server, () => true)).use;
};

describe("Gitea", () => {
  let gitea;
  async function api(path, body?) {
    const headers = { authorization: `Bearer ${gitea.token}`, "content-type": "application/json" };
    const response = await fetch(`${gitea.url}/api/v1${path}`, {
      method: body ? "POST" : "GET",
      headers,
      body: JSON.stringify(body),
    });
    expect(response.ok).toBe(true);
    return response.json();
  }
  async function connectToGitea() {
    const home = tempFolder({ ".env": `TOOLRAIL_GITEA_TOKEN=${gitea.token}` });
    await cliIn(home)("add", `${gitea.url}/swagger.v1.json`);
    return connect(home);
  }
  beforeAll(async () => {
    gitea = await startGitea();
    for (const [repo, count] of [60, 2, 2, 2, 2].entries()) {
      await api("/user/repos", { name: `r${repo}` });
      for (let index = 0; index < count; index++)
        await api(`/repos/${gitea.user}/r${repo}/issues`, {
          title: `i${index}`,
          assignees: index % 2 ? [gitea.user] : [],
        });
    }
  }, 180_000);
  afterAll(() => gitea?.stop());

  test("a script counts over five repositories and all pages", { timeout: 180_000 }, async () => {
    const code = `const counts = {};
      await Promise.all([0, 1, 2, 3, 4].map(async (n) => {
        for await (const { assignee } of items("gitea_issueListIssues", { owner: "${gitea.user}", repo: "r" + n })) {
          const name = assignee?.login ?? "nobody";
          counts[name] = (counts[name] ?? 0) + 1;
        }
      }));
      return counts;`;
    expect((await (await connectToGitea())("run", { code })).data).toEqual({ nobody: 34, [gitea.user]: 34 });
  });

  test("a script triages 60 issues, and one undo restores them", { timeout: 180_000 }, async () => {
    const repo = `/repos/${gitea.user}/r0`;
    const label = await api(`${repo}/labels`, { name: "triaged", color: "#ee0701" });
    const milestone = await api(`${repo}/milestones`, { title: "next" });
    const states = async () =>
      [...(await api(`${repo}/issues?page=1&limit=30`)), ...(await api(`${repo}/issues?page=2&limit=30`))].map(
        (issue) => [issue.labels.length, issue.milestone?.id ?? null],
      );
    const code = `const repo = { owner: "${gitea.user}", repo: "r0" };
let count = 0;
for await (const { number: index } of items("gitea_issueListIssues", repo)) {
  await call("gitea_issueAddLabel", { ...repo, index, labels: [${label.id}] });
  await call("gitea_issueEditIssue", { ...repo, index, milestone: ${milestone.id} });
  count++;
}
return count;`;
    const use = await connectToGitea();
    const result = await use("run", { code, idempotency_key: "triage" });
    expect(result).toMatchObject({ ok: true, data: 60, undoable: true });
    expect(JSON.stringify({ code, idempotency_key: "triage" }).length).toBeLessThan(600);
    expect(JSON.stringify(result).length).toBeLessThan(500);
    expect(await states()).toEqual(Array(60).fill([1, milestone.id]));
    const undone = await use("undo", { write_id: result.write_id });
    expect(undone, JSON.stringify(undone).slice(0, 900)).toMatchObject({ ok: true, data: { state: "undone" } });
    expect(await states()).toEqual(Array(60).fill([0, null]));
  });
});

test("a script copies a secret from Vault to Kubernetes, and no result or file has it", {
  timeout: 180_000,
}, async () => {
  const [vault, kubernetes] = await Promise.all([startVault(), startKubernetes()]);
  onTestFinished(() => Promise.all([vault.stop(), kubernetes.stop()]));
  const password = "correct-horse-42";
  const home = tempFolder({ ".env": `VAULT=${vault.token}\nK8S=${kubernetes.token}` });
  const toolrail = cliIn(home);
  await toolrail(
    "add",
    vault.document,
    "--namespace",
    "vault",
    "--base-url",
    vault.url,
    "--auth-env",
    "VAULT",
    "--document-env",
    "VAULT",
  );
  await toolrail(
    "add",
    `${kubernetes.url}/openapi/v2`,
    "--namespace",
    "k8s",
    "--ca",
    kubernetes.ca,
    "--auth-env",
    "K8S",
  );
  await toolrail("call", "vault_kv-v2-write", { path: "db", data: { login: password } });
  const code = `const { data } = await call("vault_kv-v2-read", { path: "db" });
    await call("k8s_createCoreV1NamespacedSecret", { namespace: "default", metadata: { name: "db" }, stringData: data.data });`;
  const use = await connect(home);
  const dry = await use("run", { code, dry_run: true });
  // A run that fails keeps its journal, which must not show the secret either.
  const failed = await use("run", { code: `${code} throw new Error(data.data.login)`, idempotency_key: "copy" });
  const encoded = Buffer.from(password).toString("base64");
  expect(filesHolding(home, [password, encoded])).toEqual([]);
  const result = await use("run", { code, idempotency_key: "copy" });
  expect(result).toMatchObject({ ok: true, write_id: failed.error.write_id });
  expect(JSON.stringify([dry, failed, result])).not.toContain(password);
  expect(JSON.stringify(await kubernetes.api("GET", "/api/v1/namespaces/default/secrets/db"))).toContain(encoded);
});

test("a run that waits for a person goes on at another replica", { timeout: 180_000 }, async () => {
  const postgres = await startPostgres();
  onTestFinished(postgres.stop);
  const { home, texts } = await serveNotes();
  const files = { ".env": `TOOLRAIL_DATABASE_URL=${await postgres.emptyUrl()}` };
  const [one, two] = [tempFolder(files), tempFolder(files)].map((folder) => {
    cpSync(join(home, "catalog"), join(folder, "catalog"), { recursive: true });
    return openHome({ folder, env: {} });
  });
  const code = `await call("notes_add", { text: (await call("notes_get", { id: "1" })).text + Math.random() });
    for (const id of ["1", "2"]) await call("notes_remove", { id });`;
  try {
    const { error } = await one.gateway.run({ code, idempotency_key: "k" });
    await two.gateway.operator.answer({ id: error.approval_id, granted: true });
    expect(await two.gateway.run({ code, idempotency_key: "k" })).toMatchObject({ ok: true, write_id: error.write_id });
    expect(texts()).toEqual([expect.stringMatching(/^one0\./)]);
  } finally {
    await Promise.all([one.close(), two.close()]);
  }
});
