import { type Fault, formatPath, valueAt } from "./issue.ts";
import { moveToMeantPlace } from "./meant-place.ts";
import { nearest } from "./nearest.ts";
import { holdsPlaceholder, isPlaceholder, placeholder } from "./placeholder.ts";
import { expectedOf, isRecord } from "./schema-view.ts";

// Each round can uncover faults in what the last one moved or converted; real calls settle in two or three.
const MAX_ROUNDS = 8;
const MAX_LIST_LENGTH = 300;

/**
 * Fixes `args` until only placeholders stand between it and a valid call. Gives nothing if it cannot. Only sure mistakes
 * are fixed, and nothing is left out: wherever a guess could change what the call means, there is a placeholder.
 */
export function correct(args: unknown, findFaults: (args: unknown) => Fault[]): Record<string, unknown> | undefined {
  const example = isRecord(args) ? structuredClone(args) : {};
  const converted = new Set<string>();

  for (let round = 0; round < MAX_ROUNDS; round++) {
    const faults = findFaults(example).filter((fault) => !concernsPlaceholder(fault, example));
    if (faults.length === 0) return example;
    const unknown = faults.filter((fault) => fault.kind === "unknown");

    for (const fault of unknown.length > 0 ? unknown : faults) {
      const key = fault.path.at(-1);
      const owner = valueAt(example, fault.path.slice(0, -1));
      if (key === undefined) return undefined;
      if (typeof owner !== "object" || owner === null) continue;

      if (fault.kind === "unknown") {
        if (moveToMeantPlace(fault, owner)) Reflect.deleteProperty(owner, key);
        else Reflect.set(owner, key, placeholder(unknownHint(fault)));
      } else {
        const place = formatPath(fault.path);
        const meant = converted.has(place) ? undefined : meantValue(fault);
        converted.add(place);
        Reflect.set(owner, key, meant ?? placeholder(valueHint(fault)));
      }
    }
  }
  return undefined;
}

/** The caller's own value in the form that the schema wants. Nothing is invented, rounded or clamped. */
function meantValue({ value, view: { options, types } }: Fault): unknown {
  // A flag that can only be true asks for consent, which is the caller's to give.
  if (value === undefined) return options?.length === 1 && options[0] !== true ? options[0] : undefined;
  if (value === null) return undefined;
  // With a comma, it could be one item or several.
  if (types.includes("array") && !Array.isArray(value))
    return typeof value === "string" && value.includes(",") ? undefined : [value];
  const single = Array.isArray(value) && value.length === 1 && !types.includes("array") ? value[0] : value;
  // The digits of any other number may not be those that were written: 1.10 arrives as 1.1.
  if (typeof single === "object" || (typeof single === "number" && !Number.isSafeInteger(single))) return undefined;

  const text = String(single).trim();
  if (options) {
    const meant = nearest(text, options.map(String));
    return options.find((option) => String(option) === meant);
  }
  if (types.includes("boolean") && /^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  const isNumeric = types.includes("integer") || types.includes("number");
  // In a postal code or a timestamp that serves as an id, every zero counts.
  if (isNumeric && /^-?\d{1,15}(\.\d+)?$/.test(text) && String(Number(text)) === text) return Number(text);
  return types.includes("string") ? text : undefined;
}

function concernsPlaceholder({ path, value, kind, view }: Fault, example: unknown): boolean {
  if (path.some((_, depth) => isPlaceholder(valueAt(example, path.slice(0, depth + 1))))) return true;
  // A list or object of the right type may fail, as a union does, only for the placeholder in it.
  const isRightType = view.types.length === 0 || view.types.includes(Array.isArray(value) ? "array" : "object");
  return kind !== "unknown" && isRightType && holdsPlaceholder(value);
}

function unknownHint({ parent }: Fault): string {
  const names = parent.keys();
  const rename = names.length > 0 ? `use one of ${listed(names)} if it means the same, or ` : "";
  return `not a known argument: ${rename}remove it if the call is right without it`;
}

function valueHint({ value, path, view, parent }: Fault): string {
  const key = path.at(-1);
  const isOptional = typeof key === "string" && !parent.schemas.some(({ required }) => required?.includes(key));
  const expected = view.options ? listed(view.options) : expectedOf(view);
  // Left out, a field is usually kept as it is, where null was perhaps meant to clear it.
  if (value === null && isOptional) return `${expected}; null is not accepted, so remove it if it need not be cleared`;
  const description = view.schemas.find((schema) => schema.description)?.description;
  return description ? `${expected}: ${description.slice(0, 80)}` : expected;
}

function listed(options: unknown[]): string {
  const first = options.slice(0, MAX_LIST_LENGTH);
  const text = first
    .map((option) => (option && typeof option === "string" ? option : JSON.stringify(option)))
    .join("|");
  return text.length > MAX_LIST_LENGTH ? `${text.slice(0, text.lastIndexOf("|", MAX_LIST_LENGTH) + 1)}…` : text;
}
