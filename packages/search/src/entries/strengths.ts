import type { JsonSchema } from "@toolrail/error-shape";
import { termsOf } from "../language/terms.ts";
import { nestedFields } from "./arguments.ts";
import { type Operation, splitFirstSentence } from "./operation.ts";

const DETAILS_CHARACTERS = 600;
const SENTENCE_CHARACTERS = 200;
const ARGUMENT_CHARACTERS = 150;
const MAX_OPTIONS = 20;
/** The name of an argument whose value chooses what a write does. */
const ACTION_ARGUMENT = /(type|action|op|operation|command|event|status|state)$/i;
// BM25's b and k1.
const LENGTH_SHARE = 0.4;
const SATURATION = 1.2;

type Field = { terms: string[]; weight: number; usualLength: number };

/**
 * How much a tool is about each of its terms, from 0 to 1, by BM25F. Usual lengths are fixed rather than averaged, so
 * that indexing one file changes nothing that is stored for another.
 */
export function strengthsOf(operation: Operation): Map<string, number> {
  const strengths = new Map<string, number>();
  for (const { terms, weight, usualLength } of fieldsOf(operation)) {
    const share = weight / (1 - LENGTH_SHARE + (LENGTH_SHARE * terms.length) / usualLength);
    for (const term of new Set(terms)) strengths.set(term, (strengths.get(term) ?? 0) + share);
  }
  for (const [term, sum] of strengths) strengths.set(term, sum / (sum + SATURATION));
  return strengths;
}

function fieldsOf({ tool, id, path, subject, actions }: Operation): Field[] {
  const inputs = Object.entries(tool.input.properties);
  const field = (texts: unknown[], weight: number, usualLength: number) => ({
    terms: termsOf(texts.filter((text) => typeof text === "string").join(" ")),
    weight,
    usualLength,
  });
  const nested = nestedFields(tool);
  const choices = choicesOf([...inputs, ...nested]);
  const selectors = actions.includes("read")
    ? []
    : [...inputs, ...nested].filter(([name]) => ACTION_ARGUMENT.test(name));
  // First sentences say what a tool does. Later ones are remarks, which must not dilute them.
  const [title, remarks] = splitFirstSentence(tool.description);
  const [opening] = splitFirstSentence(tool.details?.slice(0, SENTENCE_CHARACTERS) ?? "");
  const notes = inputs.map(([, schema]) => schema.description?.slice(0, ARGUMENT_CHARACTERS));
  return [
    field(tool.aliases ?? [], 3, 8),
    field([title, opening], 1.5, 8),
    field([id], 1, 4),
    { terms: subject, weight: 0.5, usualLength: 2 },
    field(
      [tool.namespace, path, ...(tool.tags ?? []), ...actions.map((action) => action.replace("read", "get"))],
      0.7,
      8,
    ),
    field([remarks, tool.details?.slice(0, DETAILS_CHARACTERS)], 0.7, 30),
    field(Object.keys(tool.input.properties), 0.5, 10),
    field([...new Set(nested.map(([name]) => name))], 0.4, 20),
    field(choicesOf(selectors), 1.5, 30),
    // An update's enum values describe what it does: to close an issue is to set its state to closed.
    actions.includes("update") ? field(choices, 1.5, 30) : field(choices, 0.5, 10),
    field(notes, 0.3, 40),
    field(actions.includes("read") ? replyFields(tool.output) : [], 0.35, 30),
  ];
}

/** The enum values of some arguments, and the names of those that are switches. */
function choicesOf(fields: [name: string, schema: JsonSchema][]): unknown[] {
  const choices = fields.flatMap(([name, schema]) => {
    if ([schema.type].flat().includes("boolean")) return [name];
    return (schema.enum ?? schema.items?.enum ?? []).slice(0, MAX_OPTIONS);
  });
  return [...new Set(choices)];
}

/** The names of a reply's fields, and of those in the lists that it wraps. */
function replyFields(output: JsonSchema | undefined): string[] {
  const fields = Object.entries((output?.items ?? output)?.properties ?? {});
  return fields.flatMap(([name, { items }]) => [name, ...Object.keys(items?.properties ?? {})]);
}
