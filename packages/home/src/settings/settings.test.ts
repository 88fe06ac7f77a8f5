import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sqliteStores } from "@toolrail/gateway/sqlite";
import { readLoopFile } from "@toolrail/loop-runtime";
import { serve, tempFolder } from "@toolrail/testing";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { homeWith, SCHEMA_FILE } from "../test-utils.ts";
import { parseEnvFile, withVariable } from "./env-file.ts";

async function apiWith(files, env = {}) {
  const { url, requests } = await serve();
  const schema = SCHEMA_FILE.replace("http://127.0.0.1:1", url);
  const home = homeWith(
    {
      "catalog/own.yaml": `${schema}auth: { type: bearer, env: TOKEN }`,
      "catalog/open.yaml": schema.replace("own", "open"),
      ...files,
    },
    env,
  );
  return { ...home, requests, call: (tool = "own_ping") => home.gateway.call({ tool }) };
}

describe(".env", () => {
  test.each([
    "\uFEFFTOKEN=s3cret\r\n",
    "A=1\rTOKEN=s3cret\r",
    "  export TOKEN = 's3cret' # mine",
    "TOKEN=\u00A0s3cret\u00A0",
    "TOKEN: s3cret",
    "TOKEN=old#one\nTOKEN=s3cret",
    'KEY="-----BEGIN\nTOKEN is=“here”\n-----END"\nTOKEN=s3cret',
  ])("%j gives its value", async (text) => {
    const { call, requests } = await apiWith({ ".env": text });
    await call();
    expect(requests).toMatchObject([{ headers: { authorization: "Bearer s3cret" } }]);
  });

  test.each([
    ["TOKEN=s3cret#more", ".env:2: TOKEN is cut at its #"],
    ["TOKEN=“s3cret”", ".env:2: TOKEN has curly quotes"],
    ['TOKEN="s3cret', ".env:2: TOKEN has a quote that is not closed"],
    ["TOKEN s3cret", ".env:2: write this line as NAME=value"],
    ["set TOKEN=s3cret", ".env:2: write this line as NAME=value"],
    ['$env:TOKEN = "s3cret"', ".env:2: write this line as NAME=value"],
    ["token=s3cret", ".env: has token, but the variable is spelt TOKEN"],
  ])("%s stops only the calls that need it, and is never quoted", async (line, message) => {
    const { call, gateway, doctor, requests } = await apiWith({ ".env": `# keys\n${line}\n` });
    const results = [await call(), await gateway.search({ query: "ping" }), await call("open_ping"), await doctor()];
    expect(results).toMatchObject([
      { error: { code: "INVALID_FILE", message: expect.stringContaining(message) } },
      { data: [{}, {}], warnings: expect.arrayContaining([expect.stringContaining(message)]) },
      { ok: true },
      { ok: true },
    ]);
    expect(requests).toHaveLength(1);
    expect(JSON.stringify(results)).not.toContain("s3cret");
  });

  test("one that cannot be read stops calls, whose proxy and ledger it may name, and not browsing", async () => {
    const { call, gateway, requests } = await apiWith({ ".env": Buffer.from("TOKEN=s3cr\u00e9t", "latin1") });
    const warned = { ok: true, warnings: expect.arrayContaining([expect.stringContaining(".env: is not UTF-8")]) };
    const browsed = [
      gateway.search({ query: "ping" }),
      gateway.list({}),
      gateway.describe("own_ping"),
      gateway.namespaces(),
    ];
    expect(await Promise.all(browsed)).toMatchObject(Array(4).fill(warned));
    expect([(await call("open_ping")).error.code, requests]).toEqual(["INVALID_FILE", []]);
  });

  test("browsing without it keeps to the policy", async () => {
    const { gateway } = await apiWith({ ".env": Buffer.from([0xff]), "config.yaml": "policy: { deny: own }" });
    expect((await gateway.list({})).data).toMatchObject([{ name: "open_ping" }]);
  });

  test.each(["NO_PROXY", "no_proxy"])("an invalid %s stops nothing when the process sets its own", async (name) => {
    const { call } = await apiWith({ ".env": `${name}=a#b` }, { NO_PROXY: "127.0.0.1" });
    expect((await call("open_ping")).ok).toBe(true);
  });

  async function loopBeside(env, fields, files = {}) {
    const runs = await (await apiWith({ ".env": env })).loops();
    const loop = { goal: "Finish", agent: { command: ["touch", "done"] }, git: false, ...fields };
    const directory = tempFolder({ "loop.yaml": loop, ...files });
    const { result } = await runs.start(await readLoopFile(join(directory, "loop.yaml")), { directory });
    const { outcome, run_id } = (await result).data;
    return { outcome, shown: JSON.stringify(runs.show(run_id)) };
  }

  test("invalid lines stop no loop, and their values are still hidden", async () => {
    const env =
      'COLOR=#ff0000\nOTHER=“Bearer curly-secret”\nset TOKEN=cut#secret\nA=sk_live_key#prod # mine\nB="two words';
    const checks = ["echo '<#ff0000, curly-secret, cut#secret, sk_live_key, two words, mine>'; test -f done"];
    const { outcome, shown } = await loopBeside(env, { checks });
    expect(outcome).toBe("succeeded");
    expect(shown).toContain(`<${"[masked], ".repeat(5)}mine>`);
  });

  test.each(['"…"', "“…”", '"…', "…"])("every line of a key written as %s is hidden", async (form) => {
    const key = "-----BEGIN KEY-----\nMIIE+s3cret/one\nMIIEs3cretTwo\nMIIEs3cretEnd==\n-----END KEY-----";
    const checks = ["cat key.pem; test -f done"];
    const { shown } = await loopBeside(`KEY=${form.replace("…", key)}\n`, { checks }, { "key.pem": key });
    expect(shown).toContain("[masked]");
    expect(shown).not.toContain("s3cret");
  });

  test("a hidden word does not hide that tests were deleted", async () => {
    const checks = ["test -f done && echo 'Tests: 1 passed' || { echo 'Tests: 2 passed'; false; }"];
    const { outcome } = await loopBeside("A=passed", { checks, limits: { iterations: 1 } });
    expect(outcome).toBe("out_of_budget");
  });

  test("a hidden word does not change what a judge is asked or answers", async () => {
    const judge = { command: ["sh", "-c", `grep -q '"pass"' && cat answer.json`] };
    const files = { "answer.json": '{"verdict": "pass", "reason": "Saw s3cret."}' };
    const { outcome, shown } = await loopBeside("A=pass\nB=s3cret", { checks: ["test -f done"], judge }, files);
    expect(outcome).toBe("succeeded");
    expect(shown).toContain("Saw [masked].");
  });

  const value = fc.string({ unit: fc.constantFrom(..."ab1 #='\"`\\n\n$“") });

  test("a saved value reads back as it was, and changes no other", () => {
    fc.assert(
      fc.property(fc.array(value, { maxLength: 4 }), (values) => {
        let text = "# mine\nKEPT=yes";
        const saved = { KEPT: "yes" };
        values.forEach((each, at) => {
          const longer = withVariable(text, `V${at}`, each);
          if (!/['`]/.test(values.join("")) && !values.join("").includes("\\")) expect(longer).toBeDefined();
          if (longer) [text, saved[`V${at}`]] = [longer, each];
        });
        expect(parseEnvFile(text, ".env").all()).toEqual(saved);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  test("no error quotes a value", () => {
    fc.assert(
      fc.property(value, value, (before, after) => {
        const { errors } = parseEnvFile(`A=${before.replaceAll("=", "")}s3cret${after.replaceAll("=", "")}`, ".env");
        expect(JSON.stringify(errors)).not.toContain("s3cret");
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

describe("config.yaml", () => {
  test.each(["Config.yaml", "config.YML", "config.yaml.txt"])(
    "saved as %s, it does not pass for none",
    async (name) => {
      const { call, requests } = await apiWith({ [name]: "policy: { deny: open }" });
      expect([(await call("open_ping")).error.message, requests]).toEqual([
        expect.stringContaining("rename it config.yaml"),
        [],
      ]);
    },
  );

  test.each([
    ["catalog_folders: ['']", "catalog_folders.0 must not be empty"],
    ["repeat_guard: { limit: 0.5 }", "repeat_guard.limit must be a whole number above 0"],
    ["ledger: { retention_days: .inf }", "ledger.retention_days must be a finite number"],
    ["server: { shutdown_seconds: 9999999 }", "server.shutdown_seconds must be at most 86400"],
  ])("%s is refused", async (text, message) => {
    expect((await homeWith({ "config.yaml": text }).check()).error.message).toContain(`config.yaml:1: ${message}`);
  });

  test("a link to it that leads nowhere does not pass for none", async () => {
    const { call, paths } = await apiWith({});
    expect((await call("open_ping")).ok).toBe(true);
    symlinkSync("gone.yaml", paths.config);
    expect((await call("open_ping")).error.message).toContain("config.yaml: cannot be read");
  });

  test("while it is broken, nothing is called or shown, and history can still be read", async () => {
    const { call, gateway } = await apiWith({ "config.yaml": "polcy: { deny: open }" });
    const refused = { error: { code: "INVALID_FILE" } };
    expect([await call("open_ping"), await gateway.list({}), await gateway.operator.history({})]).toMatchObject([
      refused,
      refused,
      { data: [], warnings: [expect.stringContaining("did you mean policy?")] },
    ]);
  });

  test("while it is broken, history gives a dead process's write no default expiry", async () => {
    const { gateway, paths } = await apiWith({ "config.yaml": "polcy: {}" });
    const stores = sqliteStores(paths.data);
    onTestFinished(() => stores.close());
    const left = { state: "sent", reply: { data: 1 }, lease: { until: 1, host: "gone", pid: 1 } };
    const record = {
      id: "w_1",
      caller: "local",
      tool: "t",
      fingerprint: "f",
      revision: 0,
      created_at: 1,
      updated_at: 1,
      ...left,
    };
    await stores.ledger.insert(record, { unlessTwin: false });
    expect((await gateway.operator.history({})).data).toMatchObject([{ state: "succeeded" }]);
    expect(await stores.ledger.get("w_1")).toEqual(record);

    writeFileSync(paths.config, "ledger: { retention_days: 3650 }");
    await gateway.operator.history({});
    const { prune_at, updated_at } = await stores.ledger.get("w_1");
    expect(prune_at - updated_at).toBe(3650 * 86_400_000);
  });
});
