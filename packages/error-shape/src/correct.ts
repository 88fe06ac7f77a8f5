import { type Fault, formatPath, valueAt } from "./issue.ts";
import { nearest } from "./nearest.ts";
import { holdsPlaceholder, isPlaceholder, placeholder } from "./placeholder.ts";
import { expectedOf, isRecord, type SchemaView } from "./schema-view.ts";

// Each round can uncover faults in what the last one moved or converted; real calls settle in two or three.
const MOST_ROUNDS = 8;
/** What other protocols call the object that holds a call's arguments. */
const WRAPPER = /^(arguments|params|parameters|input)$/;

export type Correction = { example: Record<string, unknown>; dropped: string[] };

/** Mends `args` until only placeholders stand between it and a valid call. Gives nothing if it cannot. */
export function correct(args: unknown, findFaults: (args: unknown) => Fault[]): Correction | undefined {
  const example = isRecord(args) ? structuredClone(args) : {};
  const dropped: string[] = [];
  const converted = new Set<string>();

  for (let round = 0; round < MOST_ROUNDS; round++) {
    const faults = findFaults(example).filter((fault) => !concernsPlaceholder(fault, example));
    if (faults.length === 0) return { example, dropped };
    const unknown = faults.filter((fault) => fault.kind === "unknown");

    for (const fault of unknown.length > 0 ? unknown : faults) {
      const key = fault.path.at(-1);
      const owner = valueAt(example, fault.path.slice(0, -1));
      if (key === undefined) return undefined;
      if (typeof owner !== "object" || owner === null) continue;
      const place = formatPath(fault.path);

      if (fault.kind === "unknown" || isOptionalNull(fault)) {
        Reflect.deleteProperty(owner, key);
        if (fault.kind !== "unknown" || !rehome(fault, owner)) dropped.push(place);
      } else {
        const meant = converted.has(place) ? undefined : meantValue(fault);
        converted.add(place);
        Reflect.set(owner, key, meant ?? placeholder(hint(fault.view)));
      }
    }
  }
  return undefined;
}

/** The declared name, not yet given, that an unknown key is a slip for. */
export function meantKey(fault: Fault, owner: unknown): string | undefined {
  const free = fault.parent.keys().filter((name) => valueAt(owner, [name]) === undefined);
  const typed = String(fault.path.at(-1));
  const words = (name: string) =>
    name
      .replace(/([a-z])([A-Z])/g, "$1_$2")
      .toLowerCase()
      .split(/[_-]/);
  // `number` for `issue_number`, or `repo_name` for `repo`.
  const related = free.filter((name) => words(name).includes(typed.toLowerCase()) || words(typed)[0] === name);
  return nearest(typed, free) ?? (related.length === 1 ? related[0] : undefined);
}

/** Puts an unknown key's value where it was meant to go. */
function rehome(fault: Fault, owner: object): boolean {
  const { value, parent } = fault;
  const key = String(fault.path.at(-1));
  const isFree = (name: string) => parent.keys().includes(name) && !Object.hasOwn(owner, name);

  // Fields wrapped in an object, as in `{ body: { title } }`, where the arguments are flat.
  if (isRecord(value) && Object.keys(value).length > 0 && Object.keys(value).every(isFree)) {
    Object.assign(owner, value);
    return true;
  }
  const name = meantKey(fault, owner);
  if (name) return Reflect.set(owner, name, value);

  // A field given flat that belongs inside one object argument.
  const declaring = parent.keys().filter((candidate) => parent.child(candidate).keys().includes(key));
  const [holder, ...others] =
    declaring.length > 0 ? declaring : parent.keys().filter((each) => holdsTheRest(parent.child(each)));
  if (holder === undefined || others.length > 0) return false;
  const held = valueAt(owner, [holder]) ?? {};
  const fields = declaring.length === 0 && WRAPPER.test(key) && isRecord(value) ? value : { [key]: value };
  const hasRoom = isRecord(held) && Object.keys(fields).every((field) => !Object.hasOwn(held, field));
  return hasRoom && Reflect.set(owner, holder, { ...held, ...fields });
}

const holdsTheRest = ({ schemas }: SchemaView) => schemas.some((schema) => schema["x-holds-the-rest"] === true);

/** The caller's own value in the form that the schema wants. Nothing is invented, rounded or clamped. */
function meantValue({ value, view: { options, types } }: Fault): unknown {
  if (value === undefined) return options?.length === 1 ? options[0] : undefined;
  if (types.includes("array") && !Array.isArray(value)) return [value];
  const single = Array.isArray(value) && value.length === 1 && !types.includes("array") ? value[0] : value;
  if (typeof single === "object") return undefined;

  const text = String(single).trim();
  if (options) {
    const meant = nearest(text, options.map(String));
    return options.find((option) => String(option) === meant);
  }
  if (types.includes("boolean") && /^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  const isNumeric = types.includes("integer") || types.includes("number");
  if (isNumeric && /^-?\d{1,15}(\.\d+)?$/.test(text)) return Number(text);
  // A number this large has already lost digits.
  const isRounded = typeof single === "number" && Math.abs(single) > Number.MAX_SAFE_INTEGER;
  return types.includes("string") && !isRounded ? text : undefined;
}

function isOptionalNull({ value, path, parent }: Fault): boolean {
  const key = path.at(-1);
  return value === null && typeof key === "string" && !parent.schemas.some(({ required }) => required?.includes(key));
}

function concernsPlaceholder({ path, value, kind, view }: Fault, example: unknown): boolean {
  const isInside = path.some((_, depth) => depth > 0 && isPlaceholder(valueAt(example, path.slice(0, depth))));
  if (isInside || kind === "unknown") return isInside;
  // A list or object of the right type may fail, as a union does, only for the placeholder in it.
  const isRightType = view.types.length === 0 || view.types.includes(Array.isArray(value) ? "array" : "object");
  return isPlaceholder(value) || (isRightType && holdsPlaceholder(value));
}

function hint(view: SchemaView): string {
  const description = view.schemas.find((schema) => schema.description)?.description;
  return description ? `${expectedOf(view)}: ${description.slice(0, 80)}` : expectedOf(view);
}
