import { correct } from "./correct.ts";
import { type Fault, formatPath, type Issue, toFaults, valueAt } from "./issue.ts";
import { meantKey } from "./meant-place.ts";
import { holdsPlaceholder, isPlaceholder } from "./placeholder.ts";
import { expectedOf, type JsonSchema, viewSchema } from "./schema-view.ts";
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

/** An `INVALID_ARGUMENT` failure that says how to fix the call, or nothing if the arguments are valid. */
export function invalidArguments({ args, schema, validate }: ArgumentCheck): Failure | undefined {
  const issues = [...unfilled(args, []), ...validate(args)];
  if (issues.length === 0) return undefined;

  const root = viewSchema(schema as JsonSchema);
  const isInsidePlaceholder = ({ path }: Fault) => isPlaceholder(valueAt(args, path.slice(0, -1))) && path.length > 1;
  const [first, ...others] = toFaults(issues, args, root)
    .filter((fault) => !isInsidePlaceholder(fault))
    .slice(0, 1 + MAX_OTHER_ERRORS)
    .map((fault) => explain(fault, args));
  const { message, ...details } = first ?? { message: "The arguments are not valid" };
  const example = correct(args, (candidate) => toFaults(validate(candidate), candidate, root));

  return failure("INVALID_ARGUMENT", message, nextStep(example), {
    ...details,
    ...(others.length > 0 && { other_faults: others.map((other) => other.message) }),
    ...(example && { corrected_example: example }),
  });
}

function unfilled(value: unknown, path: (string | number)[]): Issue[] {
  if (path.length > 0 && isPlaceholder(value)) return [{ path, message: "is a placeholder" }];
  if (!holdsPlaceholder(value)) return [];
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value ?? {});
  return entries.flatMap(([key, child]) => unfilled(child, [...path, key]));
}

function explain(fault: Fault, args: unknown): Partial<ToolError> & { message: string } {
  const path = formatPath(fault.path);
  const subject = path || "The arguments";
  const { options } = fault.view;
  const expectation = options
    ? { expected: "one of valid_options", valid_options: options.slice(0, MAX_OPTIONS) }
    : { expected: expectedOf(fault.view) };
  if (fault.kind === "missing")
    return { message: path ? `${path} is required` : "The arguments are required", path, ...expectation };

  const found = { ...(path && { path }), received: clip(fault.value) };
  if (fault.kind === "unknown") {
    const meant = meantKey(fault, valueAt(args, fault.path.slice(0, -1)));
    const names = fault.parent.keys().slice(0, MAX_OPTIONS);
    return {
      message: `${subject} is not a known argument${meant ? `; did you mean ${meant}?` : ""}`,
      ...found,
      ...(names.length > 0
        ? { expected: "a name from valid_options", valid_options: names }
        : { expected: "an empty object" }),
    };
  }
  let message = /^(must|is) /.test(fault.message) ? `${subject} ${fault.message}` : `${subject}: ${fault.message}`;
  if (isPlaceholder(fault.value)) message = `${subject} is still a placeholder`;
  else if (options && !options.includes(fault.value)) message = `${subject} must be ${listOptions(options)}`;
  return { message, ...found, ...expectation };
}

function listOptions(options: unknown[]): string {
  if (options.length > 8) return "one of valid_options";
  const names = options.map((option) => (typeof option === "string" && option ? option : JSON.stringify(option)));
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} or ${names.at(-1)}` : names.join();
}

function clip(value: unknown): unknown {
  const text = typeof value === "string" ? value : JSON.stringify(value);
  return text.length > MAX_RECEIVED_LENGTH ? `${text.slice(0, MAX_RECEIVED_LENGTH)}…` : value;
}

function nextStep(example: object | undefined): string {
  if (!example) return "Change the arguments as the message says, then call again.";
  return holdsPlaceholder(example)
    ? 'Replace each {"$fill"} in corrected_example as its hint says, then call again. If nothing offered means what you meant, use another tool or tell a person.'
    : "Call again with corrected_example.";
}
