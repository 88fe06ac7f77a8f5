import { nearest } from "./nearest.ts";
import { type Failure, failure } from "./shape.ts";

/**
 * A failure if `request` has a field that is not `known`, or nothing. Plain JavaScript checks no names, and a key or a
 * dry run that is passed over in silence is a write too many.
 */
export function unknownField(request: object, known: readonly string[]): Failure | undefined {
  const [name] = Object.entries(request).find(([field, value]) => value !== undefined && !known.includes(field)) ?? [];
  if (name === undefined) return undefined;
  const isAlike = (field: string) => field.endsWith(`_${name}`) || name.toLowerCase().endsWith(field);
  const meant = nearest(name, [...known]) ?? known.find(isAlike);
  return failure(
    "INVALID_ARGUMENT",
    `${name} is not a field of this request${meant ? `; did you mean ${meant}?` : ""}`,
    "Use a name from valid_options. Nothing was sent.",
    { path: name, valid_options: [...known] },
  );
}
