import { moveToIntendedPath } from "./intended-path.ts";
import { type ArgumentError, formatPath, valueAt } from "./issue.ts";
import { nearest } from "./nearest.ts";
import { holdsPlaceholder, isPlaceholder, placeholder } from "./placeholder.ts";
import { describeExpected, formatOption, isRecord } from "./schema-view.ts";

// Each round can uncover errors in what the last one moved or converted; real calls settle in two or three.
const MAX_ROUNDS = 8;
const MAX_LIST_LENGTH = 300;

/**
 * Corrects `args` until it is valid apart from placeholders, or returns undefined. Only unambiguous mistakes are fixed,
 * and no argument is dropped. Wherever a guess could change what the call means, a placeholder is inserted.
 */
export function correct(
  args: unknown,
  findErrors: (args: unknown) => ArgumentError[],
): Record<string, unknown> | undefined {
  const example = isRecord(args) ? structuredClone(args) : {};
  const converted = new Set<string>();

  for (let round = 0; round < MAX_ROUNDS; round++) {
    const errors = findErrors(example).filter((error) => !concernsPlaceholder(error, example));
    if (errors.length === 0) return example;
    const unknown = errors.filter((error) => error.kind === "unknown");

    for (const error of unknown.length > 0 ? unknown : errors) {
      const key = error.path.at(-1);
      const owner = valueAt(example, error.path.slice(0, -1));
      if (key === undefined) return undefined;
      if (typeof owner !== "object" || owner === null) continue;

      if (error.kind === "unknown") {
        if (moveToIntendedPath(error, owner)) Reflect.deleteProperty(owner, key);
        else Reflect.set(owner, key, placeholder(unknownHint(error)));
      } else {
        const place = formatPath(error.path);
        const intended = converted.has(place) ? undefined : intendedValue(error);
        converted.add(place);
        Reflect.set(owner, key, intended ?? placeholder(valueHint(error)));
      }
    }
  }
  return undefined;
}

/** The caller's own value in the form that the schema wants. Nothing is invented, rounded or clamped. */
function intendedValue({ value, view: { options, types } }: ArgumentError): unknown {
  // A flag that can only be true asks for consent, so it is never filled in for the caller.
  if (value === undefined) return options?.length === 1 && options[0] !== true ? options[0] : undefined;
  if (value === null) return undefined;
  // With a comma, it could be one item or several.
  if (types.includes("array") && !Array.isArray(value))
    return typeof value === "string" && value.includes(",") ? undefined : [value];
  const single = Array.isArray(value) && value.length === 1 && !types.includes("array") ? value[0] : value;
  // Other numbers may have lost digits in parsing: 1.10 arrives as 1.1.
  if (typeof single === "object" || (typeof single === "number" && !Number.isSafeInteger(single))) return undefined;

  const text = String(single).trim();
  if (options) {
    const intended = nearest(text, options.map(String));
    return options.find((option) => String(option) === intended);
  }
  if (types.includes("boolean") && /^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  const isNumeric = types.includes("integer") || types.includes("number");
  // In a postal code or a timestamp that serves as an id, every zero counts.
  if (isNumeric && /^-?\d{1,15}(\.\d+)?$/.test(text) && String(Number(text)) === text) return Number(text);
  return types.includes("string") ? text : undefined;
}

function concernsPlaceholder({ path, value, kind, view }: ArgumentError, example: unknown): boolean {
  if (path.some((_, depth) => isPlaceholder(valueAt(example, path.slice(0, depth + 1))))) return true;
  // A list or object of the right type may fail, as a union does, only for the placeholder in it.
  const isRightType = view.types.length === 0 || view.types.includes(Array.isArray(value) ? "array" : "object");
  return kind !== "unknown" && isRightType && holdsPlaceholder(value);
}

function unknownHint({ parent }: ArgumentError): string {
  const names = parent.keys();
  const rename = names.length > 0 ? `use one of ${listed(names)} if it means the same, or ` : "";
  return `not a known argument: ${rename}remove it if the call is right without it`;
}

function valueHint({ value, path, view, parent }: ArgumentError): string {
  const key = path.at(-1);
  const isOptional = typeof key === "string" && !parent.schemas.some(({ required }) => required?.includes(key));
  const expected = view.options ? listed(view.options) : describeExpected(view);
  // An omitted field usually keeps its value, but the caller may have sent null in order to clear it.
  if (value === null && isOptional) return `${expected}; null is not accepted, so remove it if it need not be cleared`;
  const description = view.schemas.find((schema) => schema.description)?.description;
  return description ? `${expected}: ${description.slice(0, 80)}` : expected;
}

function listed(options: unknown[]): string {
  const text = options.slice(0, MAX_LIST_LENGTH).map(formatOption).join("|");
  return text.length > MAX_LIST_LENGTH ? `${text.slice(0, text.lastIndexOf("|", MAX_LIST_LENGTH) + 1)}…` : text;
}
