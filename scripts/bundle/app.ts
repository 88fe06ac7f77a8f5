// Bundles an app. Start-up time is mostly module loading, so what every command needs is one file, and each lazy import
// is left for later.
import type { OutputOptions, Plugin, RolldownOptions } from "rolldown";
import { browserBundle } from "./browser.ts";
import { noticesFor } from "./licences.ts";
import { withLauncher } from "./with-launcher.ts";
import { CALL_WORKER, INDEX_WORKER, SANDBOX_WORKER } from "./workers.ts";

const OUTPUT: OutputOptions = {
  // Node loads CommonJS sooner: to import one of its own modules, it loads all that the module would load lazily.
  format: "cjs",
  strict: true,
  codeSplitting: { groups: [{ name: "start", tags: ["$initial"] }] },
  comments: false,
  // Names are kept, so that a stack trace can be read. ASCII is decoded sooner, and takes half the memory.
  minify: { compress: false, mangle: false, codegen: { asciiOnly: true } },
};

/** Writes the files that go beside the code. `inputs` gathers the sources of all the app's bundles. */
const companionFiles = (inputs: Set<string>): Plugin => ({
  name: "companion-files",
  generateBundle(_, bundle) {
    const ids = Object.values(bundle).flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
    for (const id of ids) if (!id.startsWith("\0")) inputs.add(id);
    this.emitFile({ type: "asset", fileName: "THIRD-PARTY-NOTICES.txt", source: noticesFor(inputs) });
    this.emitFile({ type: "asset", fileName: "package.json", source: '{ "type": "commonjs" }\n' });
  },
});

/** The app and each worker are bundled apart, so that none loads what only another needs. */
export function bundledApp(entry: Record<string, string>, dir = "dist"): RolldownOptions[] {
  const inputs = new Set<string>();
  return [entry, SANDBOX_WORKER, CALL_WORKER, INDEX_WORKER].map((input) => ({
    input,
    platform: "node",
    external: ["better-sqlite3"],
    resolve: { conditionNames: ["@toolrail/source", "node", "default"] },
    transform: { target: "node20.19" },
    plugins: [browserBundle(inputs), companionFiles(inputs), input === entry && withLauncher(OUTPUT)],
    checks: { ineffectiveChunkOptimization: false },
    output: { ...OUTPUT, dir, cleanDir: input === entry },
  }));
}
