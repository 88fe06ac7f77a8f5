import { correct } from "./correct.ts";
import { intendedKey } from "./intended-path.ts";
import { type ArgumentError, formatPath, type Issue, toArgumentErrors, valueAt } from "./issue.ts";
import { holdsPlaceholder, isPlaceholder } from "./placeholder.ts";
import { describeExpected, formatOption, type JsonSchema, viewSchema } from "./schema-view.ts";
import { type Failure, failure, type ToolError } from "./shape.ts";

const MAX_OTHER_ERRORS = 10;
const MAX_OPTIONS = 100;
const MAX_RECEIVED_LENGTH = 200;

/** What `invalidArguments` needs to know. */
export type ArgumentCheck = {
  args: unknown;
  /**
   * A JSON Schema of the arguments: the source of names, types and options. An unknown argument is moved into an object marked
   * `"x-holds-the-rest": true`, where there is one.
   */
  schema: object;
  /** Any validator. It is called again on each correction, so that the example is known to be valid. */
  validate(args: unknown): readonly Issue[];
};

/**
 * An `INVALID_ARGUMENT` failure that says how to fix the call, or nothing if the arguments are valid.
 *
 * @example
 * invalidArguments({ args, schema: z.toJSONSchema(input), validate: (each) => input.safeParse(each).error?.issues ?? [] });
 */
export function invalidArguments({ args, schema, validate }: ArgumentCheck): Failure | undefined {
  const issues = [...findPlaceholders(args, []), ...validate(args)];
  if (issues.length === 0) return undefined;

  const root = viewSchema(schema as JsonSchema);
  const isInsidePlaceholder = ({ path }: ArgumentError) =>
    isPlaceholder(valueAt(args, path.slice(0, -1))) && path.length > 1;
  const [first, ...others] = toArgumentErrors(issues, args, root)
    .filter((error) => !isInsidePlaceholder(error))
    .slice(0, 1 + MAX_OTHER_ERRORS)
    .map((error) => explain(error, args));
  const { message, ...details } = first ?? { message: "The arguments are not valid" };
  const example = correct(args, (candidate) => toArgumentErrors(validate(candidate), candidate, root));

  return failure("INVALID_ARGUMENT", message, nextStep(example), {
    ...details,
    ...(others.length > 0 && { other_faults: others.map((other) => other.message) }),
    ...(example && { corrected_example: example }),
  });
}

function findPlaceholders(value: unknown, path: (string | number)[]): Issue[] {
  if (path.length > 0 && isPlaceholder(value)) return [{ path, message: "is a placeholder" }];
  if (!holdsPlaceholder(value)) return [];
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value ?? {});
  return entries.flatMap(([key, child]) => findPlaceholders(child, [...path, key]));
}

function explain(error: ArgumentError, args: unknown): Partial<ToolError> & { message: string } {
  const path = formatPath(error.path);
  const subject = path || "The arguments";
  const { options } = error.view;
  const expectation = options
    ? { expected: "one of valid_options", valid_options: options.slice(0, MAX_OPTIONS) }
    : { expected: describeExpected(error.view) };
  if (error.kind === "missing")
    return { message: path ? `${path} is required` : "The arguments are required", path, ...expectation };

  const found = { ...(path && { path }), received: truncate(error.value) };
  if (error.kind === "unknown") {
    const intended = intendedKey(error, valueAt(args, error.path.slice(0, -1)));
    const names = error.parent.keys().slice(0, MAX_OPTIONS);
    return {
      message: `${subject} is not a known argument${intended ? `; did you mean ${intended}?` : ""}`,
      ...found,
      ...(names.length > 0
        ? { expected: "a name from valid_options", valid_options: names }
        : { expected: "an empty object" }),
    };
  }
  let message = /^(must|is) /.test(error.message) ? `${subject} ${error.message}` : `${subject}: ${error.message}`;
  if (isPlaceholder(error.value)) message = `${subject} is still a placeholder`;
  else if (options && !options.includes(error.value)) message = `${subject} must be ${listOptions(options)}`;
  return { message, ...found, ...expectation };
}

function listOptions(options: unknown[]): string {
  if (options.length > 8) return "one of valid_options";
  const names = options.map(formatOption);
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} or ${names.at(-1)}` : names.join();
}

function truncate(value: unknown): unknown {
  const text = typeof value === "string" ? value : JSON.stringify(value);
  return text.length > MAX_RECEIVED_LENGTH ? `${text.slice(0, MAX_RECEIVED_LENGTH)}…` : value;
}

function nextStep(example: object | undefined): string {
  if (!example) return "Change the arguments as the message says, then call again.";
  return holdsPlaceholder(example)
    ? 'Replace each {"$fill"} in corrected_example as its hint says, then call again. If nothing offered means what you intended, use another tool or tell a person.'
    : "Call again with corrected_example.";
}
