import { browserBundleForEsbuild } from "../../scripts/bundle/browser.ts";
import { dts, shared } from "../../tsup.config.ts";

export default { ...shared, dts, entry: ["src/index.ts"], esbuildPlugins: [browserBundleForEsbuild] };
