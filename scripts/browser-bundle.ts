// Lets server code hold a page's code as text: `import("./main.tsx?browser")` gives `{ script, style }`.
import { join } from "node:path";
import { build, type Plugin } from "esbuild";

const MARK = /\?browser$/;

async function moduleFor(id: string): Promise<string> {
  const entryPoints = [id.replace(MARK, "")];
  const conditions = ["@toolrail/source"];
  const { outputFiles } = await build({
    entryPoints,
    conditions,
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
    outdir: ".",
  });
  const text = (ending: string) => JSON.stringify(outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "");
  return `export const script = ${text(".js")}; export const style = ${text(".css")};`;
}

/** For the apps' bundles. */
export const browserBundleForEsbuild: Plugin = {
  name: "browser-bundle",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: MARK }, ({ path, resolveDir }) => ({
      path,
      namespace: "browser",
      pluginData: join(resolveDir, path),
    }));
    onLoad({ filter: MARK, namespace: "browser" }, async ({ pluginData }) => ({
      contents: await moduleFor(pluginData),
    }));
  },
};

/** For tests, which run from source. */
export const browserBundleForVite = {
  name: "browser-bundle",
  load: (id: string) => (MARK.test(id) ? moduleFor(id) : undefined),
};
