import { viewSchema } from "@toolrail/error-shape";
import type { Args, Tool } from "@toolrail/schema-core";
import { plain } from "../words.ts";
import { fieldPlaces, placesOf, wantOf } from "./places.ts";
import { openArguments } from "./trials.ts";

const MAX_FOR_ARGUMENT = 4;

/** The reads among `others` that may supply what `tools` lack, and those that supply them in turn. */
export function suppliersFor(tools: Tool[], others: Tool[], values: Args): Tool[] {
  const lacks = new Map(
    [...others, ...tools].map((tool) => [tool.name, tool.examples?.length ? [] : openArguments(tool, values)]),
  );
  const lacking = (tool: Tool) => lacks.get(tool.name) ?? [];
  const byPlace = new Map<string, Tool[]>();
  for (const tool of others.toSorted((a, b) => lacking(a).length - lacking(b).length)) {
    for (const place of [...placesOf(tool), ...declaredFields(tool).flatMap(fieldPlaces)]) {
      const known = byPlace.get(place) ?? [];
      if (known.length <= MAX_FOR_ARGUMENT) byPlace.set(place, [...known, tool]);
    }
  }
  // Where no name or schema points the way, a reply may still hold the value.
  const ready = others.filter((tool) => lacking(tool).length === 0 && !tool.output).slice(0, MAX_FOR_ARGUMENT * 4);

  // A map visits what is added while it is being walked.
  const needed = new Map(tools.map((tool) => [tool.name, tool]));
  for (const tool of needed.values()) {
    for (const name of lacking(tool)) {
      const likely = wantOf(tool, name).places.flatMap((place) => byPlace.get(place) ?? []);
      const found = [...new Set(likely)].filter((each) => each.name !== tool.name).slice(0, MAX_FOR_ARGUMENT);
      for (const supplier of found.length > 0 ? found : ready) needed.set(supplier.name, supplier);
    }
  }
  return [...needed.values()].slice(tools.length);
}

function declaredFields({ output = {} }: Tool): string[] {
  const view = viewSchema(output);
  return [...view.keys(), ...view.child(0).keys()].map(plain);
}
