import type { Path } from "@toolrail/error-shape";
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit, type Document as Yaml } from "yaml";
import { isInexact } from "../json.ts";
import type { Document } from "./document.ts";
import { invalidFile } from "./problems.ts";

export function fromYaml(text: string, file: string): Document {
  const lineCounter = new LineCounter();
  const lineAt = (offset: number | undefined) => (offset === undefined ? undefined : lineCounter.linePos(offset).line);
  const fail = (message: string, offset?: number) => invalidFile({ file, line: lineAt(offset), message });

  // The library's own check for repeated keys takes the square of a mapping's size.
  const yaml = parseDocument(text, {
    lineCounter,
    intAsBigInt: true,
    merge: true,
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: "error",
  });
  const [error] = yaml.errors;
  if (error?.code === "MULTIPLE_DOCS") throw fail("holds more than one YAML document", error.pos[0]);
  if (error?.code === "RESOURCE_EXHAUSTION") throw fail("nests too deeply", error.pos[0]);
  if (error) throw fail(`is not valid YAML: ${error.message}`, error.pos[0]);

  visit(yaml, {
    Map(_, map) {
      const seen = new Set<unknown>();
      for (const { key } of map.items) {
        if (!isScalar(key)) continue;
        if (seen.has(key.value)) throw fail(`has the key ${key.source} twice in one mapping`, key.range?.[0]);
        seen.add(key.value);
      }
    },
    Scalar(_, scalar) {
      if (typeof scalar.value === "number" && isInexact(scalar.source ?? "")) scalar.value = scalar.source;
      if (typeof scalar.value !== "bigint") return;
      scalar.value = Number.isSafeInteger(Number(scalar.value)) ? Number(scalar.value) : String(scalar.value);
    },
  });

  try {
    const value = yaml.toJS({ maxAliasCount: 100_000 });
    return { file, value, lineOf: async (path) => lineAt(offsetOf(yaml, path)) };
  } catch (thrown) {
    throw fail(`is not valid YAML: ${(thrown as Error).message}`);
  }
}

function offsetOf(yaml: Yaml, path: Path): number | undefined {
  let node: unknown = yaml.contents;
  let found = node;
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => String(key) === String(step)) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    found = pair?.key ?? node ?? found;
  }
  return isNode(found) ? found.range?.[0] : undefined;
}
