// The CLI's bundle with source maps, so that a profile can be traced to source files. The benchmark runs Rolldown on this
// in apps/cli. The launcher is left out, since it moves the code.
import type { Plugin, RolldownOptions } from "rolldown";
import { bundledApp } from "./app.ts";

export default bundledApp({ toolrail: "src/main.ts" }, "node_modules/.cache/for-profiling").map(
  (options): RolldownOptions => ({
    ...options,
    plugins: (options.plugins as Plugin[]).filter(({ name }) => name !== "with-launcher"),
    output: { ...options.output, minify: false, sourcemap: true, sourcemapExcludeSources: true },
  }),
);
