// Fails if an import points the wrong way, reaches into another package's files, or is not a declared dependency.
import { readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, relative, sep } from "node:path";
import ts from "typescript";
import { type Member, membersIn, ROOT } from "./workspace.ts";

/** A package may import only from the rows above its own. Apps come after all of them. */
const ROWS = [
  ["error-shape"],
  ["schema-core", "workers"],
  ["sqlite", "postgres", "processes", "search", "sandbox"],
  ["oauth"],
  ["index", "embeddings"],
  ["idempotency"],
  ["gateway"],
  ["agent", "script"],
  ["grader"],
  ["loop-runtime"],
  ["http-adapter", "function-adapter"],
  ["openapi-adapter", "graphql-adapter", "flowmcp-adapter"],
  ["mcp-adapter", "framework-adapter"],
  ["a2a-adapter", "temporal-adapter"],
  ["catalog"],
  ["home"],
  ["server"],
];

const rowOf = (name: string) => ROWS.findIndex((row) => row.includes(name));

function checkImport(specifier: string, file: string, { folder, manifest }: Member): string | undefined {
  if (isBuiltin(specifier)) return undefined;
  if (specifier.startsWith(".")) {
    return relative(folder, join(dirname(file), specifier)).startsWith("..") ? "is outside this package" : undefined;
  }
  const [name = ""] = /^(@[^/]+\/)?[^/]+/.exec(specifier) ?? [];
  const [kind, own = ""] = relative(ROOT, folder).split(sep);
  // Tests may use anything that is installed; apps and the console bundle their development dependencies.
  if (/(\.test|test-utils)\.ts$/.test(file)) return undefined;
  const isBundled = kind !== "packages" || file.includes("/server/src/console/");
  const declared = {
    ...manifest.dependencies,
    ...manifest.peerDependencies,
    ...(isBundled && manifest.devDependencies),
  };
  if (!(name in declared || `@types/${name}` in declared)) return "is not a declared dependency";
  if (kind !== "packages" || !name.startsWith("@toolrail/")) return undefined;
  const row = rowOf(name.slice("@toolrail/".length));
  return row >= 0 && row < rowOf(own) ? undefined : "is not in a row above this package";
}

const errors = membersIn("packages", "apps", "examples").flatMap((member) =>
  ts.sys.readDirectory(join(member.folder, "src"), [".ts", ".tsx"]).flatMap((file) =>
    ts.preProcessFile(readFileSync(file, "utf8")).importedFiles.flatMap(({ fileName }) => {
      const error = checkImport(fileName, file, member);
      return error ? [`${relative(ROOT, file)}: ${fileName} ${error}`] : [];
    }),
  ),
);

for (const error of errors) console.error(error);
process.exitCode = errors.length > 0 ? 1 : 0;
