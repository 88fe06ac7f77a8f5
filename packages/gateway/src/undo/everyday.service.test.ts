// Makes everyday writes on real services, undoes each with no person to ask, and checks the result against the service.

import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fillGitea, startGitea, startKubernetes, startVault } from "@toolrail/testing";
import { openHome } from "@toolrail/testing/home";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";

const base64 = (text) => Buffer.from(text).toString("base64");
/** What a service changes with any write, and no request can set back. */
const HISTORY =
  /^(updated(_at)?|last_commit_sha|last_(committer|author)_date|resourceVersion|generation|managedFields|status|request_id|deployment.kubernetes.io\/revision|cloned_at|last_login)$/;
const withoutHistory = (data) =>
  JSON.parse(JSON.stringify(data ?? null), (key, value) =>
    HISTORY.test(key) || JSON.stringify(value) === "{}" ? undefined : value,
  );

/** Each write is `[title, tool, args, the path that shows its effect]`. `open` starts the service and fills it. */
function checkWrites(namespace, open, writes, { notUndoable = [] } = {}) {
  let service;
  let home;
  const folder = join(tmpdir(), `toolrail-everyday-${randomUUID()}`);
  beforeAll(async () => {
    service = await open();
    home = openHome({ folder, env: { TOKEN: service.token } });
    const added = await home.add(service.document, { namespace, authEnv: "TOKEN", ...service.options });
    expect(added).toMatchObject({ ok: true });
  }, 180_000);
  afterAll(async () => {
    await home?.close();
    await service?.stop();
    rmSync(folder, { recursive: true, force: true });
  });

  test.each(writes)("%s", { timeout: 60_000 }, async (title, tool, args, path) => {
    const read = async () => withoutHistory(await service.read(path));
    const before = await read();
    const request = { tool: `${namespace}_${tool}`, args: typeof args === "function" ? args(before) : args };
    const written = await home.gateway.call(request, { confirm: async () => true });
    expect(written.error).toBeUndefined();
    expect(await read()).not.toEqual(before);
    if (notUndoable.includes(title)) return expect(written.undoable).toBe(false);
    expect(written.not_undoable).toBeUndefined();
    expect((await home.gateway.undo(written.write_id)).error).toBeUndefined();
    await vi.waitFor(async () => expect(await read()).toEqual(before), { timeout: 40_000, interval: 200 });
    expect((await home.gateway.undo(written.write_id)).data.state).toBe("undone");
  });
}

describe("Gitea", () => {
  const site = { owner: "tester", repo: "site" };
  const SITE = "/repos/tester/site";
  const [full, bare] = [1, 3].map((index) => ({ ...site, index }));
  const open = async () => {
    const gitea = await startGitea();
    await fillGitea(gitea);
    const api = async (method, path, body) => {
      const headers = { authorization: `Bearer ${gitea.token}`, "content-type": "application/json" };
      const response = await fetch(`${gitea.url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
      const text = await response.text();
      return response.ok && text ? JSON.parse(text) : response.status;
    };
    await api("POST", `${SITE}/issues`, { title: "Untriaged" });
    await api("POST", `${SITE}/labels`, { name: "docs", color: "#0000ff" });
    await api("PUT", `${SITE}/topics`, { topics: ["web"] });
    await api("POST", "/admin/users", { username: "ada", email: "ada@example.com", password: "correct-horse-42" });
    await api("POST", "/orgs/acme/teams", { name: "writers", permission: "read", units: ["repo.code"] });
    return { ...gitea, document: `${gitea.url}/swagger.v1.json`, read: (path) => api("GET", path) };
  };
  const README = `${SITE}/contents/README.md`;
  const newReadme = ({ sha }) => ({ ...site, filepath: "README.md", sha, content: base64("New"), message: "Edit" });
  const writes = [
    ["create a repository", "createCurrentUserRepo", { name: "blog" }, "/repos/tester/blog"],
    ["edit a repository's description", "repoEdit", { ...site, description: "Our site" }, SITE],
    ["create an issue", "issueCreateIssue", { ...site, title: "New" }, `${SITE}/issues`],
    ["edit an issue's title", "issueEditIssue", { ...full, title: "Renamed" }, `${SITE}/issues/1`],
    ["close an issue", "issueEditIssue", { ...bare, state: "closed" }, `${SITE}/issues/3`],
    ["set a first milestone", "issueEditIssue", { ...bare, milestone: 1 }, `${SITE}/issues/3`],
    ["set a first assignee", "issueEditIssue", { ...bare, assignees: ["tester"] }, `${SITE}/issues/3`],
    ["add labels to an issue", "issueAddLabel", { ...full, labels: ["bug", "docs"] }, `${SITE}/issues/1`],
    ["remove a label from an issue", "issueRemoveLabel", { ...full, id: 1 }, `${SITE}/issues/1`],
    ["replace an issue's labels", "issueReplaceLabels", { ...full, labels: [2] }, `${SITE}/issues/1`],
    ["comment on an issue", "issueCreateComment", { ...bare, body: "Seen" }, `${SITE}/issues/3/comments`],
    ["edit a comment", "issueEditComment", ([{ id }]) => ({ ...site, id, body: "No" }), `${SITE}/issues/1/comments`],
    ["create a label", "issueCreateLabel", { ...site, name: "idea", color: "#00ff00" }, `${SITE}/labels`],
    ["create a milestone", "issueCreateMilestone", { ...site, title: "Second" }, `${SITE}/milestones`],
    [
      "add a collaborator",
      "repoAddCollaborator",
      { ...site, collaborator: "ada", permission: "write" },
      `${SITE}/collaborators`,
    ],
    ["add a topic", "repoAddTopic", { ...site, topic: "docs" }, `${SITE}/topics`],
    ["replace the topics", "repoUpdateTopics", { ...site, topics: ["a", "b"] }, `${SITE}/topics`],
    ["add a team member", "orgAddTeamMember", { id: 2, username: "ada" }, "/teams/2/members"],
    ["create a branch", "repoCreateBranch", { ...site, new_branch_name: "draft" }, `${SITE}/branches/draft`],
    [
      "create a file",
      "repoCreateFile",
      { ...site, filepath: "a.txt", content: base64("A"), branch: "footer" },
      `${SITE}/contents/a.txt?ref=footer`,
    ],
    ["update a file", "repoUpdateFile", newReadme, README],
    ["star a repository", "userCurrentPutStar", site, "/user/starred"],
  ];
  checkWrites("gitea", open, writes);
});

describe("Kubernetes", () => {
  const namespace = "default";
  const [CORE, APPS] = ["/api/v1/namespaces/default", "/apis/apps/v1/namespaces/default"];
  const deployment = (name) => ({
    metadata: { name },
    spec: {
      replicas: 1,
      selector: { matchLabels: { app: name } },
      template: { metadata: { labels: { app: name } }, spec: { containers: [{ name: "app", image: "app:1" }] } },
    },
  });
  const open = async () => {
    const cluster = await startKubernetes();
    await cluster.api("POST", `${CORE}/configmaps`, { metadata: { name: "app" }, data: { a: "1", b: "2" } });
    await cluster.api("POST", `${APPS}/deployments`, deployment("web"));
    const read = (path) => cluster.api("GET", path).then(({ status, data }) => (status === 200 ? data : status));
    return {
      ...cluster,
      document: `${cluster.url}/openapi/v2`,
      options: { ca: cluster.ca, documentEnv: "TOKEN" },
      read,
    };
  };
  const [APP, WEB] = [`${CORE}/configmaps/app`, `${APPS}/deployments/web`];
  const [app, web] = ["app", "web"].map((name) => ({ namespace, name }));
  const named = (name, fields) => ({ namespace, metadata: { name }, ...fields });
  const image = {
    template: { spec: { containers: [{ name: "app", image: "app:2", env: [{ name: "A", value: "1" }] }] } },
  };
  const writes = [
    ["create a namespace", "createCoreV1Namespace", { metadata: { name: "team" } }, "/api/v1/namespaces/team"],
    [
      "create a config map",
      "createCoreV1NamespacedConfigMap",
      named("new", { data: { a: "1" } }),
      `${CORE}/configmaps/new`,
    ],
    ["patch a config map", "patchCoreV1NamespacedConfigMap", { ...app, body: { data: { a: "9", c: "3" } } }, APP],
    [
      "replace a config map",
      "replaceCoreV1NamespacedConfigMap",
      { ...app, ...named("app", { data: { c: "3" } }) },
      APP,
    ],
    [
      "create a secret",
      "createCoreV1NamespacedSecret",
      named("db", { stringData: { password: "correct-horse" } }),
      `${CORE}/secrets/db`,
    ],
    [
      "create a deployment",
      "createAppsV1NamespacedDeployment",
      { namespace, ...deployment("api") },
      `${APPS}/deployments/api`,
    ],
    ["scale a deployment", "patchAppsV1NamespacedDeploymentScale", { ...web, body: { spec: { replicas: 3 } } }, WEB],
    ["set a deployment's image", "patchAppsV1NamespacedDeployment", { ...web, body: { spec: image } }, WEB],
    [
      "label a deployment",
      "patchAppsV1NamespacedDeployment",
      { ...web, body: { metadata: { labels: { tier: "front" } } } },
      WEB,
    ],
    [
      "create a service",
      "createCoreV1NamespacedService",
      named("web", { spec: { ports: [{ port: 80 }] } }),
      `${CORE}/services/web`,
    ],
  ];
  checkWrites("k8s", open, writes);
});

describe("Vault", () => {
  const policy = (path) => `path "${path}" { capabilities = ["read"] }`;
  const open = async () => {
    const vault = await startVault();
    await vault.api("POST", "/secret/data/db", { data: { user: "app", login: "correct-horse" } });
    await vault.api("POST", "/sys/policies/acl/readers", { policy: policy("a") });
    const read = async (path) => {
      const { status, data } = await vault.api("GET", path);
      // A secret's old value comes back as a new version, so only its content is compared.
      return status === 200 ? (data.data.data ?? data.data) : status;
    };
    return { ...vault, options: { baseUrl: vault.url, documentEnv: "TOKEN" }, read };
  };
  const writes = [
    ["write a new secret", "kv-v2-write", { path: "new", data: { a: "1" } }, "/secret/data/new"],
    ["overwrite a secret", "kv-v2-write", { path: "db", data: { login: "battery-staple" } }, "/secret/data/db"],
    ["patch a secret", "kv-v2-patch", { path: "db", data: { host: "db1" } }, "/secret/data/db"],
    ["create a policy", "policies-write-acl-policy", { name: "new", policy: policy("b") }, "/sys/policies/acl/new"],
    [
      "update a policy",
      "policies-write-acl-policy",
      { name: "readers", policy: policy("b") },
      "/sys/policies/acl/readers",
    ],
    ["enable a secrets engine", "mounts-enable-secrets-engine", { path: "team", type: "kv" }, "/sys/mounts/team"],
    ["create an entity", "entity-create", { name: "ada" }, "/identity/entity/name/ada"],
    [
      "tune a mount",
      "mounts-tune-configuration-parameters",
      { path: "secret", default_lease_ttl: "1h" },
      "/sys/mounts/secret/tune",
    ],
  ];
  checkWrites("vault", open, writes, { notUndoable: ["enable a secrets engine"] });
});
