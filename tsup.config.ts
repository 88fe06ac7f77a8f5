import { readFileSync } from "node:fs";
import { defineConfig, type Options } from "tsup";

export const shared: Options = { format: "esm", target: "node20.19", clean: true, removeNodeProtocol: false };

/** `tsc` checks the whole tree once; doing it again for each package would double the build. */
export const dts = { compilerOptions: { noCheck: true, allowJs: false, checkJs: false } };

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
