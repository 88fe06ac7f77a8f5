import { readFileSync, writeFileSync } from "node:fs";
import type { Plugin } from "esbuild";
import { defineConfig, type Options } from "tsup";
import { browserBundleForEsbuild } from "./scripts/bundle/browser.ts";
import { noticesFor } from "./scripts/bundle/licences.ts";

export const shared: Options = { format: "esm", target: "node20.19", clean: true, removeNodeProtocol: false };

/** `tsc` checks the whole tree once; doing it again for each package would double the build. */
export const dts = { compilerOptions: { noCheck: true, allowJs: false, checkJs: false } };

/** A worker is started by its file's name, from beside the code that starts it. */
export const SANDBOX_WORKER = { "sandbox-worker": "../../packages/sandbox/src/sandbox-worker.js" };
export const CALL_WORKER = { "call-worker": "../../packages/gateway/src/heavy/tasks.ts" };
export const INDEX_WORKER = { "index-worker": "../../packages/home/src/indexing/tasks.ts" };

/** For apps: one bundle, split at each lazy import, because start-up time is mostly module loading. */
export function bundledApp(entry: Record<string, string>): Options {
  const inputs = new Set<string>();
  const collectInputs: Plugin = {
    name: "collect-inputs",
    setup: ({ onEnd }) =>
      onEnd(({ metafile }) => {
        for (const file of Object.keys(metafile?.inputs ?? {})) inputs.add(file);
      }),
  };
  return {
    ...shared,
    entry: { ...entry, ...SANDBOX_WORKER, ...CALL_WORKER, ...INDEX_WORKER },
    noExternal: [/^(?!better-sqlite3$)/],
    external: ["better-sqlite3"],
    // Bundled CommonJS libraries still use __filename, and require for Node's own modules.
    shims: true,
    minifyWhitespace: true,
    banner: {
      js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
    },
    esbuildPlugins: [browserBundleForEsbuild(inputs), collectInputs],
    onSuccess: async () => writeFileSync("dist/THIRD-PARTY-NOTICES.txt", noticesFor(inputs)),
    esbuildOptions(options) {
      options.conditions = ["@toolrail/source"];
      options.metafile = true;
    },
  };
}

/** For packages, whose `exports` name their entry points. */
export function library(workers: Record<string, string> = {}): Options {
  const manifest: { exports: Record<string, { "@toolrail/source": string }> } = JSON.parse(
    readFileSync("package.json", "utf8"),
  );
  const files = Object.values(manifest.exports).map((each) => each["@toolrail/source"]);
  const entry = Object.fromEntries(files.map((file) => [file.replace(/^\.\/src\/|\.ts$/g, ""), file]));
  return { ...shared, entry: { ...entry, ...workers }, dts: { ...dts, entry } };
}

/** tsup finds this file from the folder of each package that has none of its own. */
export default defineConfig(() => library());
