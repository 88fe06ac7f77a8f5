import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { CLI, cliIn, filesHolding, serviceBinary, startKubernetes, startVault, tempFolder } from "@toolrail/testing";
import { connectMcp } from "@toolrail/testing/mcp";
import { startPostgres } from "@toolrail/testing/postgres";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";

const [PASSWORD, NEW_PASSWORD] = ["correct-horse-42", "battery-staple-43"];

const connect = async (home, env = {}, person = undefined) =>
  (
    await connectMcp(
      "2.x",
      { command: process.execPath, args: [CLI, "mcp"], env: { TOOLRAIL_HOME: home, ...env } },
      person,
    )
  ).use;

/** A new home with the document that a service serves, and nothing written by hand. */
async function homeWith({ url, token }, document, ...flags) {
  const home = tempFolder({ ".env": `SERVICE_TOKEN=${token}` });
  const credentials = ["--auth-env", "SERVICE_TOKEN", "--document-env", "SERVICE_TOKEN"];
  const { result } = await cliIn(home)("add", document, "--base-url", url, ...credentials, ...flags);
  expect(result).toMatchObject({ ok: true });
  return home;
}

describe("Vault", () => {
  let vault;
  beforeAll(async () => {
    vault = await startVault();
  });
  afterAll(() => vault?.stop());
  const write = { tool: "vault_kv-v2-write", args: { path: "db", data: { login: PASSWORD } }, idempotency_key: "db" };
  const mint = { tool: "vault_token-create", args: { policies: ["default"] }, idempotency_key: "token" };

  test("a password that is written and a token that is minted are in no file and not in the history", async () => {
    const home = await homeWith(vault, vault.document, "--namespace", "vault");
    const use = await connect(home);
    expect(await use("call", write)).toMatchObject({ ok: true });
    expect((await use("read", { tool: "vault_kv-v2-read", args: { path: "db" } })).data.data.data.login).toBe(PASSWORD);
    const token = (await use("call", mint)).data.auth.client_token;
    const again = await (await connect(home))("call", mint);
    expect(again).toMatchObject({ replayed: true, data: { auth: { client_token: token } } });

    const { result, stdout } = await cliIn(home)("history");
    expect(result.data.at(-1).args).toEqual({ path: "db", data: { login: "[masked]" } });
    expect([stdout.includes(token), filesHolding(home, [PASSWORD, token])]).toEqual([false, []]);
  });

  test("replicas that share the key replay a minted token, and one that does not sends nothing", async () => {
    const postgres = await startPostgres();
    onTestFinished(postgres.stop);
    const url = await postgres.emptyUrl();
    const first = await homeWith(vault, vault.document, "--namespace", "vault");
    const second = tempFolder();
    cpSync(first, second, { recursive: true });
    const env = { TOOLRAIL_DATABASE_URL: url, TOOLRAIL_SECRET_KEY: "one key that replicas share" };
    const use = await connect(first, env);
    await use("call", write);
    const { client_token } = (await use("call", mint)).data.auth;
    const countTokens = async () => (await vault.api("GET", "/auth/token/accessors?list=true")).data.data.keys.length;
    const tokens = await countTokens();

    const shared = await connect(second, env);
    expect(await shared("call", mint)).toMatchObject({ replayed: true, data: { auth: { client_token } } });
    const other = await connect(second, { ...env, TOOLRAIL_SECRET_KEY: "quite another secret key" });
    for (const call of [write, mint]) expect((await other("call", call)).error.cause.code).toBe("SECRET_KEY_MISMATCH");
    expect(await countTokens()).toBe(tokens);
    const rows = execFileSync(serviceBinary("psql"), [url, "-Atc", "SELECT * FROM toolrail_writes"]);
    expect(["token-create", PASSWORD, client_token].map((text) => rows.includes(text))).toEqual([true, false, false]);
  });
});

describe("Kubernetes", () => {
  let cluster;
  beforeAll(async () => {
    cluster = await startKubernetes();
  }, 180_000);
  afterAll(() => cluster?.stop());

  test("a Secret's values are in no file, history or question, and its creation is still undone", async () => {
    const flags = ["--namespace", "k8s", "--ca", cluster.ca];
    const home = await homeWith(cluster, `${cluster.url}/openapi/v3/api/v1`, ...flags);
    const use = await connect(home, {}, () => true);
    const [place, metadata] = [{ namespace: "default" }, { name: "db" }];
    const create = (args) => use("call", { tool: "k8s_createCoreV1NamespacedSecret", args: { ...place, ...args } });
    const created = await create({ metadata, stringData: { login: PASSWORD } });
    expect(created).toMatchObject({ ok: true, undoable: true });
    // Its list is too long for one reply, so the rest is kept for `next`.
    await create({ metadata: { name: "large" }, stringData: { login: NEW_PASSWORD.repeat(9000) } });
    const listed = await use("read", { tool: "k8s_listCoreV1NamespacedSecret", args: place });
    expect(await use("read", { next: listed.next })).toMatchObject({ ok: true });

    const { result } = await cliIn(home)("history");
    expect(result.data.at(-1).args).toEqual({ ...place, metadata, stringData: { login: "[masked]" } });
    expect(await use("undo", { write_id: created.write_id })).toMatchObject({ ok: true });
    expect((await cluster.api("GET", "/api/v1/namespaces/default/secrets/db")).status).toBe(404);
    const encoded = [PASSWORD, NEW_PASSWORD.repeat(3)].map(btoa);
    expect(filesHolding(join(home, "data"), [PASSWORD, NEW_PASSWORD, ...encoded])).toEqual([]);
  });
});
