import { viewSchema } from "@toolrail/error-shape";
import type { Args, Tool } from "@toolrail/schema-core";
import { normalize } from "../words.ts";
import { argumentLookup, fieldKeys, replyKeys } from "./lookup-keys.ts";
import { missingArguments } from "./trials.ts";

const MAX_FOR_ARGUMENT = 4;

/** Finds the reads among `others` whose replies may supply the missing arguments of `tools`, transitively. */
export function findSuppliers(tools: Tool[], others: Tool[], values: Args): Tool[] {
  const lacks = new Map(
    [...others, ...tools].map((tool) => [tool.name, tool.examples?.length ? [] : missingArguments(tool, values)]),
  );
  const lacking = (tool: Tool) => lacks.get(tool.name) ?? [];
  const byKey = new Map<string, Tool[]>();
  for (const tool of others.toSorted((a, b) => lacking(a).length - lacking(b).length)) {
    for (const key of [...replyKeys(tool), ...declaredFields(tool).flatMap(fieldKeys)]) {
      const known = byKey.get(key) ?? [];
      if (known.length <= MAX_FOR_ARGUMENT) byKey.set(key, [...known, tool]);
    }
  }
  // These reads are the fallback when no name or schema suggests a supplier.
  const ready = others.filter((tool) => lacking(tool).length === 0 && !tool.output).slice(0, MAX_FOR_ARGUMENT * 4);

  // Iterating over a map also visits the entries that are added meanwhile.
  const needed = new Map(tools.map((tool) => [tool.name, tool]));
  for (const tool of needed.values()) {
    for (const name of lacking(tool)) {
      const likely = argumentLookup(tool, name).keys.flatMap((key) => byKey.get(key) ?? []);
      const found = [...new Set(likely)].filter((each) => each.name !== tool.name).slice(0, MAX_FOR_ARGUMENT);
      for (const supplier of found.length > 0 ? found : ready) needed.set(supplier.name, supplier);
    }
  }
  return [...needed.values()].slice(tools.length);
}

function declaredFields({ output = {} }: Tool): string[] {
  const view = viewSchema(output);
  return [...view.keys(), ...view.child(0).keys()].map(normalize);
}
