import type { JsonSchema } from "@toolrail/error-shape";
import { mapSubschemas } from "@toolrail/schema-core/calls";
import type { Budget } from "../document/budget.ts";
import { createUniqueNamer, defined, type Json, memoize } from "../values.ts";
import type { Source } from "./flatten.ts";

/**
 * The size limit for one tool's definitions. One that does not fit is left open: only its type and required fields
 * remain.
 */
const MAX_BYTES = 48 * 1024;

const PREFIX = "#/$defs/";

/** A document's shared schemas, each converted once however many tools use it. */
export function createDefinitionStore(convert: (raw: Json) => JsonSchema, budget: Budget) {
  const uniqueName = createUniqueNamer();
  const names = new Map<Json, string>();
  const sources = new Map<string, Json>();

  const definitionOf = memoize((reference: string) => {
    const schema = convert(sources.get(reference) ?? {});
    // `required` stays, since it may be what tells the branches of a union apart.
    const open = defined({ type: schema.type, required: schema.required });
    return { schema, open, bytes: budget.sizeOf(schema), references: referencesIn(schema) };
  });

  return {
    /** The `$ref` for a source. It is converted only when a tool needs it, so a cycle ends here. */
    referenceTo({ raw, name }: Source): string {
      const reference = names.get(raw) ?? PREFIX + uniqueName(name);
      names.set(raw, reference);
      sources.set(reference, raw);
      return reference;
    },

    schemaAt: (reference: string) => definitionOf(reference).schema,

    /** Collects the definitions that `root` refers to, nearest first. A definition that does not fit is left open. */
    definitionsFor(root: JsonSchema): Record<string, JsonSchema> {
      const definitions: Record<string, JsonSchema> = {};
      let left = MAX_BYTES;
      // A set visits what is added while it is being walked.
      const reached = referencesIn(root);
      for (const reference of reached) {
        const { schema, open, bytes, references } = definitionOf(reference);
        const fits = bytes <= left;
        definitions[reference.slice(PREFIX.length)] = fits ? schema : open;
        budget.spend(fits ? bytes : budget.sizeOf(open));
        if (!fits) continue;
        left -= bytes;
        for (const next of references) reached.add(next);
      }
      return definitions;
    },
  };
}

export function referencesIn(root: JsonSchema): Set<string> {
  const references = new Set<string>();
  const visit = (schema: JsonSchema): JsonSchema => {
    if (schema.$ref) references.add(schema.$ref);
    return mapSubschemas(schema, visit);
  };
  visit(root);
  return references;
}
