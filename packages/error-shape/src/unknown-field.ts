import { nearest, splitWords } from "./nearest.ts";
import { type Failure, failure } from "./shape.ts";

const NEGATION = /^(no|not|non|never|without|skip|except|exclude|disable|deny)$/;

/**
 * A failure if `request` has a field that is not `known`, or nothing. Plain JavaScript checks no names, and ignoring a
 * misspelt key or dry-run flag would send an unwanted write.
 */
export function unknownField(request: object, known: readonly string[]): Failure | undefined {
  const name = unknownName(request, known);
  if (name === undefined) return undefined;
  return failure(
    "INVALID_ARGUMENT",
    `${name} is not a field of this request${suggestion(name, known)}`,
    "Use a name from valid_options. Nothing was sent.",
    { path: name, valid_options: [...known] },
  );
}

export function unknownName(given: object, known: readonly string[]): string | undefined {
  return Object.keys(given).find((field) => !known.includes(field) && Reflect.get(given, field) !== undefined);
}

/** Besides a typing mistake, it finds `key` for `idempotency_key` and the reverse, but never `confirm` for `no_confirm`. */
export function suggestion(name: string, known: readonly string[]): string {
  const extendsName = (long: string, short: string) => {
    const [first = "", ...rest] = splitWords(long);
    return !NEGATION.test(first) && rest.join() === splitWords(short).join();
  };
  const intended = nearest(name, known) ?? known.find((field) => extendsName(field, name) || extendsName(name, field));
  return intended ? `; did you mean ${intended}?` : "";
}
