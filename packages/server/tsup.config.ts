import { browserBundleForEsbuild } from "../../scripts/bundle/browser.ts";
import { bundledApp, dts, shared } from "../../tsup.config.ts";

export default [
  { ...shared, dts, entry: ["src/index.ts"], clean: ["!bin/**"], esbuildPlugins: [browserBundleForEsbuild(new Set())] },
  { ...bundledApp({ "toolrail-server": "../../apps/server/src/main.ts" }), outDir: "dist/bin" },
];
