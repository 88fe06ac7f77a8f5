// Fails if a published entry point exports something with no doc comment.
import { relative } from "node:path";
import ts from "typescript";
import { entryPoints, membersIn } from "./workspace.ts";

const files = membersIn("packages").flatMap(entryPoints);
const { options } = ts.convertCompilerOptionsFromJson(
  ts.readConfigFile("tsconfig.json", ts.sys.readFile).config.compilerOptions,
  ".",
);
// Only names are followed, so the standard library and Node's types need not load.
const program = ts.createProgram(files, { ...options, noLib: true, types: [] });
const checker = program.getTypeChecker();

function listExports(file: string): ts.Symbol[] {
  const source = program.getSourceFile(file);
  const module = source && checker.getSymbolAtLocation(source);
  return module ? checker.getExportsOfModule(module) : [];
}

const declared = (symbol: ts.Symbol) =>
  symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;

const errors = [...new Set(files.flatMap(listExports).map(declared))]
  .filter((symbol) => symbol.getDocumentationComment(checker).length === 0)
  .map((symbol) => {
    const file = symbol.declarations?.[0]?.getSourceFile().fileName ?? "";
    return `${relative(".", file)}: ${symbol.name} is exported with no doc comment`;
  });

for (const error of errors) console.error(error);
process.exitCode = errors.length > 0 ? 1 : 0;
