import type { Issue, Path, SchemaView } from "@toolrail/error-shape";
import { SIXTEEN_DIGITS } from "../json.ts";

const TOO_LARGE = "is too large for a JSON number; send it as a string";
const INEXACT =
  "is a number that cannot be sent exactly; round it to 15 significant digits, between 1e-307 and 1e308 in size";

/** The numbers that a JSON parser has, or may have, changed on their way here. */
export function findLossyNumbers(value: unknown, view: SchemaView, path: Path = []): Issue[] {
  if (typeof value === "number") {
    const message = whyLossy(value, view);
    return message ? [{ path, message }] : [];
  }
  if (typeof value !== "object" || value === null) return [];
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return entries.flatMap(([key, child]) =>
    typeof child === "object" || (typeof child === "number" && !isOrdinary(child))
      ? findLossyNumbers(child, view.child(key), [...path, key])
      : [],
  );
}

const isOrdinary = (number: number) => Math.abs(number) < SIXTEEN_DIGITS || Number.isSafeInteger(number);

function whyLossy(number: number, { types }: SchemaView): string | undefined {
  if (isOrdinary(number)) return undefined;
  if (!Number.isInteger(number)) return INEXACT;
  // A quantity such as 6.022e23 was written with the few digits that it has.
  const isRound = types.includes("number") && Number(number.toPrecision(15)) === number;
  return isRound ? undefined : TOO_LARGE;
}
