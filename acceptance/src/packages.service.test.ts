import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { basename, join } from "node:path";
import { json } from "node:stream/consumers";
import { checkPackage, createPackageFromTarballData } from "@arethetypeswrong/core";
import { startTemporal } from "@toolrail/testing";
import { startPostgres } from "@toolrail/testing/postgres";
import { publint } from "publint";
import ts from "typescript";
import { afterAll, beforeAll, describe, test } from "vitest";
import { newMachine } from "./machine.ts";
import { fileIn, readBlocks } from "./markdown.ts";
import { PUBLISHED, stageRelease } from "./release.ts";
import { ROOT, workspaceBin } from "./workspace.ts";

const LIBRARIES = PUBLISHED.filter(({ folder }) => folder.startsWith(join(ROOT, "packages")));

let release;
let postgres;
let temporal;
beforeAll(async () => {
  [release, postgres, temporal] = await Promise.all([stageRelease(), startPostgres(), startTemporal()]);
});
afterAll(() => Promise.all([release?.remove(), postgres?.stop(), temporal?.stop()]));

test.for(PUBLISHED)("$name is clean for publint and are-the-types-wrong", async ({ name }, { expect }) => {
  const bytes = new Uint8Array(readFileSync(release.tarballOf(name)));
  expect((await publint({ pack: { tarball: bytes.buffer } })).messages).toEqual([]);

  const packed = createPackageFromTarballData(bytes);
  const files = packed.listFiles().map((file) => basename(file));
  expect(files).toEqual(expect.arrayContaining(["README.md", "LICENSE"]));
  if (!LIBRARIES.some((library) => library.name === name)) return expect(files).toContain("THIRD-PARTY-NOTICES.txt");

  // The packages are ES modules with `exports`, so these are the resolutions that they claim.
  const { types, problems } = await checkPackage(packed);
  const claimed = problems.filter(({ resolutionKind }) => !["node10", "node16-cjs"].includes(resolutionKind));
  expect({ types: types.kind, claimed }).toEqual({ types: "included", claimed: [] });
});

describe.concurrent("installed alone", { timeout: 300_000 }, () => {
  test.for(LIBRARIES)(
    "$name imports, has types and runs its README's example",
    async ({ name, folder }, { expect }) => {
      const machine = newMachine(release);
      const { exports, peerDependencies = {} } = await release.manifestOf(name);
      const peers = Object.entries(peerDependencies);
      const entries = Object.keys(exports).filter((entry) => entry !== "./package.json");
      // An entry that needs an optional peer has a word of its name.
      const needsPeer = (entry) =>
        peers.some(([peer]) => entry.match(/\w+/g)?.some((word) => peer.split(/\W/).includes(word)));
      const importing = (some) => some.map((entry, at) => `export * as e${at} from "${join(name, entry)}";\n`).join("");

      await machine.npm("install", name);
      machine.write("entries.js", importing(entries.filter((entry) => !needsPeer(entry))));
      await machine.run("node", ["entries.js"]);
      expect(await typeErrors(machine, "entries.js")).toEqual([]);

      const blocks = readBlocks(join(folder, "README.md"));
      const first = (language) =>
        blocks.find((block) => block.language === language && !fileIn(block))?.text ??
        expect.fail(`The README has no ${language} block. CONTRIBUTING.md gives its form.`);
      await machine.npm(...first("sh").split(" ").slice(1));
      for (const file of blocks.flatMap((block) => fileIn(block) ?? [])) machine.write(file.name, file.content);
      machine.write("example.js", first("js"));
      const { NODE_EXTRA_CA_CERTS } = process.env;
      const env = {
        TOOLRAIL_DATABASE_URL: await postgres.emptyUrl(),
        TEMPORAL_ADDRESS: temporal.address,
        NODE_EXTRA_CA_CERTS,
      };
      const needsService = /postgres|temporal|embeddings/.test(name);
      expect((await machine.run("node", ["example.js"], { env: needsService ? env : {} })).stdout).toBe(first("text"));

      if (peers.length > 0) await machine.npm("install", ...peers.map(([peer, range]) => `${peer}@${range}`));
      machine.write("entries.js", importing(entries));
      await machine.run("node", ["entries.js"]);
      expect(await typeErrors(machine, "entries.js")).toEqual([]);
      // An example in JavaScript does not annotate its parameters.
      expect(await typeErrors(machine, "example.js", { noImplicitAny: false })).toEqual([]);
    },
  );

  test("an adapter from outside the workspace is installed, registered, added and called", async ({
    expect,
    onTestFinished,
  }) => {
    const machine = newMachine(release);
    const compilerOptions = { module: "esnext", target: "es2023", rewriteRelativeImportExtensions: true };
    for (const name of ["adapter", "executor", "source"]) {
      const source = readFileSync(join(ROOT, `examples/source-adapter/src/${name}.ts`), "utf8");
      machine.write(`../rpc-adapter/${name}.js`, ts.transpileModule(source, { compilerOptions }).outputText);
    }
    const { dependencies } = await release.manifestOf("@toolrail/schema-core");
    machine.write("../rpc-adapter/package.json", {
      name: "rpc-adapter",
      version: "1.0.0",
      type: "module",
      exports: "./adapter.js",
      dependencies: { "@toolrail/error-shape": "*", "@toolrail/schema-core": "*", valibot: dependencies.valibot },
    });
    await machine.npm("install", "--install-links", "../rpc-adapter", "@toolrail/home");

    const server = createServer((request, response) =>
      json(request).then((body) => response.end(JSON.stringify({ result: body.params }))),
    );
    await once(server.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => server.close());
    const methods = { echo: { description: "Echo a word", effect: "read", params: { word: { type: "string" } } } };
    machine.write("methods.json", { url: `http://127.0.0.1:${server.address().port}`, methods });
    machine.write(
      "main.js",
      `import { openHome } from "@toolrail/home";
      import { rpcAdapter } from "rpc-adapter";
      const home = openHome({ adapters: [rpcAdapter] });
      await home.add("methods.json");
      console.log(JSON.stringify(await home.gateway.call({ tool: "rpc_echo", args: { word: "hello" } })));
      await home.close();`,
    );
    expect(JSON.parse((await machine.run("node", ["main.js"])).stdout)).toMatchObject({
      ok: true,
      data: { word: "hello" },
    });
  });

  test("the manual's tarballs for a home leave out Temporal and PostgreSQL, and a missing driver is named", async ({
    expect,
  }) => {
    const machine = await installAsInManual("grep -v");
    expect((await machine.npm("query", "#pg, [name^=@temporalio/]")).stdout).toBe("[]");
    machine.write(
      "main.js",
      `import { openHome } from "@toolrail/home";
      const home = openHome();
      console.log((await home.gateway.history({})).error?.code ?? "ok");
      await home.close();`,
    );
    const env = { TOOLRAIL_DATABASE_URL: await postgres.emptyUrl() };
    expect((await machine.run("node", ["main.js"], { env })).stdout).toBe("NOT_INSTALLED");
    await machine.npm("install", release.tarballOf("@toolrail/postgres"));
    expect((await machine.run("node", ["main.js"], { env })).stdout).toBe("ok");
  });

  test("the manual's tarballs for a framework are enough, and bring no native module", async ({ expect }) => {
    const machine = await installAsInManual("{framework,");
    expect((await machine.npm("query", "#better-sqlite3")).stdout).toBe("[]");
    machine.write(
      "main.js",
      `import { openApiGateway } from "@toolrail/framework-adapter";
      const gateway = await openApiGateway({ openapi: "3.1.0", paths: { "/beds": { get: { operationId: "listBeds" } } } });
      console.log((await gateway.search({ query: "list beds" })).data[0].name);`,
    );
    expect((await machine.run("node", ["main.js"])).stdout).toBe("api_listBeds");
  });

  test("the manual's way to install from tarballs works", async ({ expect }) => {
    const machine = await installAsInManual("{idempotency,");
    const { stdout } =
      await machine.run`node -e ${'import("@toolrail/idempotency").then((it) => console.log(it.createLedger.name))'}`;
    expect(stdout).toBe("createLedger");
  });

  test.for([
    ["@toolrail/error-shape", ["@toolrail/error-shape"]],
    ["@toolrail/idempotency", ["@toolrail/error-shape", "@toolrail/idempotency"]],
  ])("%s brings only what it needs", async ([name, expected], { expect }) => {
    const machine = newMachine(release);
    await machine.npm("install", name);
    const installed = JSON.parse((await machine.npm("query", ":root *")).stdout);
    expect(installed.map((one) => one.name).sort()).toEqual(expected);
  });
});

/** Runs the command in the manual that has these words. No `@toolrail` package may come from the registry. */
async function installAsInManual(words) {
  const machine = newMachine(release);
  mkdirSync(join(machine.project, "../toolrail"));
  symlinkSync(release.folder, join(machine.project, "../toolrail/tarballs"));
  const { text } = readBlocks(join(ROOT, "docs/install.md")).find((block) => block.text.includes(words));
  await machine.installing`bash -c ${`${text} --@toolrail:registry=${release.registry}/empty/`}`;
  return machine;
}

/** Type errors in this file and in our declarations. Errors in other libraries' declarations are ignored. */
async function typeErrors(machine, file, options = {}) {
  const node = { types: ["node"], typeRoots: [join(ROOT, "node_modules/@types")], lib: ["ES2023"], module: "nodenext" };
  const checks = { strict: true, checkJs: true, noEmit: true };
  machine.write("tsconfig.json", { compilerOptions: { ...node, ...checks, ...options }, files: [file] });
  const { stdout, stderr } = await machine.run(workspaceBin("tsc"), { reject: false });
  const isOthers = (error) => /^\S*node_modules\/(?!@toolrail\/)/.test(error);
  return `${stdout}${stderr}`.split(/\n(?=\S)/).filter((error) => error && !isOthers(error));
}
