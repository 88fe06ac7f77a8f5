// Lets server code hold a page's code as text: `import("./main.tsx?browser")` gives `{ script, style }`.
import { join, resolve } from "node:path";
import { build, type Plugin } from "esbuild";

const MARK = /\?browser$/;

async function bundlePage(id: string, inputs?: Set<string>): Promise<string> {
  const { outputFiles, metafile } = await build({
    entryPoints: [id.replace(MARK, "")],
    conditions: ["@toolrail/source"],
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
    metafile: true,
    outdir: ".",
  });
  for (const file of Object.keys(metafile.inputs)) inputs?.add(resolve(file));
  const text = (ending: string) => JSON.stringify(outputFiles.find(({ path }) => path.endsWith(ending))?.text ?? "");
  return `export const script = ${text(".js")}; export const style = ${text(".css")};`;
}

/** For the server's package. */
export const browserBundleForEsbuild: Plugin = {
  name: "browser-bundle",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: MARK }, ({ path, resolveDir }) => ({
      path,
      namespace: "browser",
      pluginData: join(resolveDir, path),
    }));
    onLoad({ filter: MARK, namespace: "browser" }, async ({ pluginData }) => ({
      contents: await bundlePage(pluginData),
    }));
  },
};

/** For the apps' bundles and, through Vite, for tests. The files that go into a page are added to `inputs`. */
export const browserBundle = (inputs?: Set<string>) => ({
  name: "browser-bundle",
  load: { filter: { id: MARK }, handler: (id: string) => bundlePage(id, inputs) },
});
