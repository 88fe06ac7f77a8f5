import { isPlaceholder, type SchemaView, viewSchema } from "@toolrail/error-shape";
import { type Args, checkArguments, exampleFor, isHttp, type Tool } from "@toolrail/schema-core";
import { pathArguments } from "@toolrail/schema-core/http";
import { isSecretName } from "../design/parameters.ts";
import type { Trial } from "../pretest/attempt.ts";
import { normalize } from "../words.ts";
import { argumentLookup, fieldKeys } from "./lookup-keys.ts";
import { type Pool, type Row, rowsFor } from "./pool.ts";

const MAX_CANDIDATES = 12;

/** A value for one argument. `isChild` means that the tool's path extends the path that the row was read from. */
type Candidate = { value: unknown; origin: string; row?: Row; isChild?: boolean };
type Chosen = Map<string, Candidate>;

/** Yields valid arguments for a tool with no example, best first. Without a pool, no value is guessed. */
export function* generateTrials(tool: Tool, values: Args, pool?: Pool): Generator<Trial> {
  const { settled, open, optional } = sortArguments(tool, values);
  const candidates = new Map(open.map((name) => [name, pool ? candidatesFor(tool, name, pool) : []]));
  const most = Math.max(1, ...[...candidates.values()].map(({ length }) => length));
  for (let turn = 0; turn < most; turn++) {
    const chosen = new Map(settled);
    // Go from the last argument to the first, since a child's row, such as a comment, also names its parent.
    for (const name of open.toReversed()) {
      const offered = candidates.get(name) ?? [];
      const candidate = offered[Math.min(turn, offered.length - 1)];
      if (!chosen.has(name) && candidate) choose(tool, name, candidate, open, chosen);
    }
    yield* ifValid(tool, chosen);
    if (optional.size > 0) yield* ifValid(tool, new Map([...chosen, ...optional]));
  }
}

/** The required arguments with no candidate value. If each has one, then all required arguments. */
export function unsupplied(tool: Tool, values: Args, pool: Pool): string[] {
  const lacking = missingArguments(tool, values).filter((name) => candidatesFor(tool, name, pool).length === 0);
  return lacking.length > 0 ? lacking : (tool.input.required ?? []);
}

/** The required arguments that have no value from the user or the schema. Path arguments come last. */
export function missingArguments(tool: Tool, values: Args): string[] {
  return sortArguments(tool, values).open;
}

function sortArguments(tool: Tool, values: Args): { settled: Chosen; open: string[]; optional: Chosen } {
  const view = viewSchema(tool.input);
  const required = tool.input.required ?? [];
  const byName = new Map(Object.entries(values).map(([name, value]) => [normalize(name), value]));
  const [settled, optional]: [Chosen, Chosen] = [new Map(), new Map()];
  for (const name of Object.keys(tool.input.properties)) {
    const given = byName.get(normalize(name));
    const { options, schemas } = view.child(name);
    const listed = schemas.find((schema) => schema.default !== undefined)?.default ?? options?.[0];
    const isRequired = required.includes(name);
    if (given !== undefined) (isRequired ? settled : optional).set(name, { value: given, origin: "given" });
    else if (isRequired && listed !== undefined) settled.set(name, { value: listed, origin: "its schema" });
  }
  const inPath = isHttp(tool) ? pathArguments(tool.binding) : [];
  const open = required.filter((name) => !settled.has(name));
  return { settled, optional, open: open.sort((a, b) => inPath.indexOf(a) - inPath.indexOf(b)) };
}

function candidatesFor(tool: Tool, name: string, pool: Pool): Candidate[] {
  if (isSecretName(name)) return [];
  const { keys, fields } = argumentLookup(tool, name);
  const found = keys.flatMap((key) => {
    const [kind, field = ""] = key.split(":");
    const byRow = rowsFor(tool, pool, key).map((row) =>
      (kind === "field" ? [field] : fields)
        .filter((each) => row.fields.has(each))
        .map((each) => ({
          value: row.fields.get(each),
          origin: `${each} from ${row.tool}`,
          row,
          isChild: kind === "path",
        })),
    );
    // The likeliest field of several rows, and early on the first row's next, in case that field is the wrong one.
    const [first = [], ...rest] = byRow.filter(({ length }) => length > 0);
    return [first[0], rest[0]?.[0], first[1], ...rest.slice(1).map(([best]) => best)].filter(
      (each) => each !== undefined,
    );
  });
  const distinct = found.filter(({ value }, index) => found.findIndex((other) => other.value === value) === index);
  const sample = exampleFor({ input: tool.input })[name];
  const samples = isPlaceholder(sample) ? [] : [{ value: sample, origin: "a sample in its schema" }];
  return [...distinct.slice(0, MAX_CANDIDATES), ...samples];
}

/** Chooses a candidate, and fills in other missing arguments from the same row. */
function choose(tool: Tool, name: string, candidate: Candidate, open: string[], chosen: Chosen): void {
  chosen.set(name, candidate);
  const { row, isChild } = candidate;
  if (!row) return;
  const inPath = isHttp(tool) && isChild ? pathArguments(tool.binding) : [];
  for (const other of open.filter((each) => !chosen.has(each) && !isSecretName(each))) {
    const byName =
      fieldKeys(normalize(other)).length > 0 ? (row.args[other] ?? row.fields.get(normalize(other))) : undefined;
    const value = row.address[inPath.indexOf(other)] ?? byName;
    if (value !== undefined) chosen.set(other, { value, origin: `as for ${row.tool}` });
  }
}

function ifValid(tool: Tool, chosen: Chosen): Trial[] {
  const view = viewSchema(tool.input);
  const args = Object.fromEntries([...chosen].map(([name, { value }]) => [name, coerce(value, view.child(name))]));
  const origins = Object.fromEntries([...chosen].map(([name, { origin }]) => [name, origin]));
  return checkArguments(tool, args).ok ? [{ args, origins, isExample: false }] : [];
}

/** A value as the type that the schema wants, where that loses nothing. */
function coerce(value: unknown, view: SchemaView): unknown {
  const { types } = view;
  if (typeof value === "object" || types.length === 0 || types.includes(typeof value)) return value;
  const text = String(value);
  if (types.includes("array") && !text.startsWith("[")) return [coerce(value, view.child(0))];
  if (types.includes("boolean") && /^(?:true|false)$/i.test(text)) return text.toLowerCase() === "true";
  const isNumeric = types.includes("integer") || types.includes("number");
  return isNumeric && String(Number(text)) === text && text.length < 16 ? Number(text) : text;
}
