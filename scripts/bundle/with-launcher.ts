import { chmodSync } from "node:fs";
import { join } from "node:path";
import { build, type OutputOptions, type Plugin } from "rolldown";
import { parseSync } from "rolldown/utils";

/** Puts the launcher in front of a bundle, under the name of its entry point. */
export const withLauncher = (output: OutputOptions): Plugin => ({
  name: "with-launcher",
  outputOptions: (options) => ({ ...options, entryFileNames: "[name]-[hash].js" }),
  // Code that V8 reads from a cache cannot use `import()`, so it calls the launcher's `__import()`.
  renderChunk(code, { fileName }) {
    const starts = parseSync(fileName, code).module.dynamicImports.map(({ start }) => start);
    const parts = [0, ...starts.sort((a, b) => a - b)].map((start, at, all) => code.slice(start, all[at + 1]));
    return parts.join("__").replace(/^#!.*/, "");
  },
  async generateBundle(_, bundle) {
    for (const chunk of Object.values(bundle)) {
      if (chunk.type !== "chunk" || !chunk.isEntry) continue;
      const launcher = await build({
        input: join(import.meta.dirname, "launcher.ts"),
        platform: "node",
        transform: { define: { MAIN_CHUNK: JSON.stringify(chunk.fileName) } },
        output: { ...output, banner: "#!/usr/bin/env node" },
        write: false,
      });
      this.emitFile({ type: "asset", fileName: `${chunk.name}.js`, source: launcher.output[0].code });
    }
  },
  // `npm link` makes the file executable only once, and each build replaces it.
  writeBundle({ dir = "." }, bundle) {
    for (const chunk of Object.values(bundle)) {
      if (chunk.type === "chunk" && chunk.isEntry) chmodSync(join(dir, `${chunk.name}.js`), 0o755);
    }
  },
});
