import { isPlaceholder, placeholder, type SchemaView, viewSchema } from "@toolrail/error-shape";
import type { Args, Tool } from "../tool.ts";
import { findIssues } from "./validate.ts";

const DEEPEST = 3;
const MAX_INNER_FIELDS = 200;
const MAX_SAMPLE_LENGTH = 120;

/**
 * Arguments to start a call from: the author's first example, else the required arguments with the document's own
 * sample values. It is valid apart from placeholders, which stand wherever the document offers no value.
 */
export function exampleFor(tool: Pick<Tool, "input" | "examples">): Args {
  const [written] = tool.examples ?? [];
  if (written) return written;

  const root = viewSchema(tool.input);
  const names = tool.input.required ?? [];
  const open = (name: string) => placeholder(root.child(name).label());
  const room = { fields: MAX_INNER_FIELDS };
  const example = Object.fromEntries(names.map((name) => [name, sample(root.child(name), 1, room)]));
  if (Object.values(example).every(isPlaceholder)) return example;
  try {
    // Documents' samples often break their own schemas.
    for (const { path } of findIssues(tool.input, example, isPlaceholder)) {
      if (path.length > 0) example[String(path[0])] = open(String(path[0]));
    }
    return example;
  } catch {
    return Object.fromEntries(names.map((name) => [name, open(name)]));
  }
}

function sample(view: SchemaView, depth: number, room: { fields: number }): unknown {
  const offered = view.schemas.flatMap((schema) => [...(schema.examples ?? []), schema.default]);
  const value = [...offered, view.options?.[0]].find(isUsable);
  if (value !== undefined) return value;

  const isUnion = view.schemas.some((schema) => schema.anyOf ?? schema.oneOf);
  if (depth < DEEPEST && !isUnion) {
    const required = view.schemas.flatMap((schema) => schema.required ?? []);
    if (required.length > room.fields) return placeholder(view.label());
    room.fields -= required.length;
    if (required.length > 0)
      return Object.fromEntries(required.map((key) => [key, sample(view.child(key), depth + 1, room)]));
    if (view.types.includes("array")) return [sample(view.child(0), depth + 1, room)];
  }
  return placeholder(view.label());
}

function isUsable(value: unknown): boolean {
  if (value === undefined || value === null || value === "") return false;
  const text = JSON.stringify(value);
  // Sixteen digits may be an integer that was rounded when the document was written or read.
  return text.length <= MAX_SAMPLE_LENGTH && !/\d{16}|\de\+\d/.test(text);
}
