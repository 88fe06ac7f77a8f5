import { invalidArguments } from "./invalid-arguments.ts";
import { type Issue, type Path, toPath, valueAt } from "./issue.ts";
import { isRecord, type JsonSchema } from "./schema-view.ts";
import type { Failure } from "./shape.ts";

type Validation<Output> = { value: Output; issues?: undefined } | { issues: readonly Issue[] };

/** A schema of any library that follows https://standardschema.dev, such as zod, valibot or ArkType. */
export type StandardSchema<Input = unknown, Output = Input> = {
  readonly "~standard": {
    readonly vendor: string;
    readonly validate: (value: unknown) => Validation<Output> | Promise<Validation<Output>>;
    readonly types?: { readonly input: Input; readonly output: Output } | undefined;
    readonly jsonSchema?: {
      input(options: { target: "draft-2020-12"; libraryOptions?: Record<string, unknown> }): Record<string, unknown>;
    };
  };
};

/** Without these options, zod throws on any type that JSON does not have. */
const ZOD_OPTIONS = {
  unrepresentable: "any",
  override({ zodSchema, jsonSchema }: { zodSchema: { _zod: { def: { type: string } } }; jsonSchema: object }) {
    if (zodSchema._zod.def.type === "date") Object.assign(jsonSchema, { type: "string", format: "date-time" });
  },
};

/** The JSON Schema of what a Standard Schema accepts, or undefined if its library offers none. */
export function inputJsonSchema({ "~standard": { vendor, jsonSchema } }: StandardSchema): JsonSchema | undefined {
  return jsonSchema?.input({ target: "draft-2020-12", ...(vendor === "zod" && { libraryOptions: ZOD_OPTIONS }) });
}

/**
 * Parses JSON arguments with a Standard Schema, and gives its output or a failure that says how to fix the call. ISO 8601
 * text is accepted where the schema wants a `Date`. `jsonSchema` is for a library that offers none by itself.
 *
 * @example
 * const parsed = await parseArguments(z.object({ due: z.date() }), { due: "2030-01-31T12:00:00Z" });
 */
export async function parseArguments<Output>(
  schema: StandardSchema<unknown, Output>,
  args: unknown,
  jsonSchema?: object,
): Promise<{ ok: true; value: Output } | Failure> {
  const parsed = await validate(schema, args);
  if (!parsed.issues) return { ok: true, value: parsed.value };

  // Corrections are checked synchronously, so the search is repeated until each one that it tries has been validated.
  const described = jsonSchema ?? inputJsonSchema(schema) ?? {};
  const known = new Map([[JSON.stringify(args), parsed.issues]]);
  for (;;) {
    let unchecked: string | undefined;
    const lookUp = (candidate: unknown) => {
      const text = JSON.stringify(candidate);
      if (!known.has(text)) unchecked ??= text;
      return known.get(text) ?? [];
    };
    const invalid = invalidArguments({ args, schema: described, validate: lookUp });
    if (unchecked === undefined) return invalid as Failure;
    // A transform or refinement may throw on a placeholder, which is no fault of the caller's.
    const result = await validate(schema, JSON.parse(unchecked)).catch(() => parsed);
    known.set(unchecked, result.issues ?? []);
  }
}

async function validate<Output>(schema: StandardSchema<unknown, Output>, args: unknown): Promise<Validation<Output>> {
  const result = await schema["~standard"].validate(args);
  const paths = (result.issues ?? []).filter(wantsDate).map(toPath);
  const dates = paths.filter((path) => isIsoDate(valueAt(args, path)));
  if (dates.length === 0) return result;
  const copy = structuredClone(args);
  for (const path of dates) reviveDate(copy, path);
  return validate(schema, copy);
}

const wantsDate = (issue: Issue) =>
  isRecord(issue) && /^date$/i.test(String(Reflect.get(issue, "expected"))) && Boolean(issue.path?.length);

const isIsoDate = (value: unknown) =>
  typeof value === "string" && /^\d{4}-\d\d-\d\d(T|$)/.test(value) && !Number.isNaN(Date.parse(value));

function reviveDate(root: unknown, path: Path): void {
  Reflect.set(Object(valueAt(root, path.slice(0, -1))), path.at(-1) ?? "", new Date(valueAt(root, path) as string));
}
