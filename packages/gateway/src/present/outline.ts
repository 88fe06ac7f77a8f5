import { isRecord } from "@toolrail/error-shape";

const MAX_LENGTH = 1500;
const MAX_DEPTH = 4;

/** Describes a reply by its fields and their types, as in `[{id: number, user: {…}}]`, to as many levels as fit. */
export function outline(data: unknown): string {
  let best = outlineTo(data, 1);
  for (let depth = 2; depth <= MAX_DEPTH; depth++) {
    const deeper = outlineTo(data, depth);
    if (deeper.length > MAX_LENGTH) break;
    best = deeper;
  }
  return best.length > MAX_LENGTH ? `${best.slice(0, MAX_LENGTH)}…` : best;
}

function outlineTo(value: unknown, depth: number): string {
  if (Array.isArray(value)) {
    if (value.length === 0) return "[]";
    return Array.isArray(value[0]) && depth <= 0
      ? "[…]"
      : `[${outlineTo(value[0], depth - Number(Array.isArray(value[0])))}]`;
  }
  if (!isRecord(value)) return value === null ? "null" : typeof value;
  if (depth <= 0) return "{…}";
  const fields = Object.entries(value).map(([name, field]) => `${name}: ${outlineTo(field, depth - 1)}`);
  return `{${fields.join(", ")}}`;
}
