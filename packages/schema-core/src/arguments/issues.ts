import type { OutputUnit } from "@cfworker/json-schema";
import type { JsonSchema } from "@toolrail/error-shape";

/** One place where a value breaks a JSON Schema. `message` continues a sentence that starts with the place. */
export type SchemaIssue = { path: (string | number)[]; keyword: string; message: string; keys?: string[] };

type Subject = { schema: JsonSchema; value: unknown; isPending?: (value: unknown) => boolean };

/** Keywords that only announce the errors that follow them. */
const WRAPPERS = new Set([
  "$ref",
  "allOf",
  "if",
  "properties",
  "patternProperties",
  "additionalProperties",
  "unevaluatedProperties",
  "dependentSchemas",
  "propertyNames",
  "items",
  "prefixItems",
]);

const MESSAGES: Record<string, (limit: unknown) => string> = {
  type: (types) => `must be ${[types].flat().map(withArticle).join(" or ")}`,
  enum: () => "must be one of the listed values",
  const: (value) => `must be ${JSON.stringify(value)}`,
  format: (format) => `must be a valid ${format}${FORMAT_SAMPLES[String(format)] ?? ""}`,
  pattern: (pattern) => `must match ${pattern}`,
  minimum: (limit) => `must be at least ${limit}`,
  maximum: (limit) => `must be at most ${limit}`,
  exclusiveMinimum: (limit) => `must be more than ${limit}`,
  exclusiveMaximum: (limit) => `must be less than ${limit}`,
  multipleOf: (step) => `must be a multiple of ${step}`,
  minLength: (limit) => `must be at least ${limit} characters long`,
  maxLength: (limit) => `must be at most ${limit} characters long`,
  minItems: (limit) => `must have at least ${limit} items`,
  maxItems: (limit) => `must have at most ${limit} items`,
  uniqueItems: () => "must not repeat an item",
  minProperties: (limit) => `must have at least ${limit} fields`,
  maxProperties: (limit) => `must have at most ${limit} fields`,
  anyOf: () => "must have one of the forms that describe shows",
  oneOf: () => "must have exactly one of the forms that describe shows",
};

const FORMAT_SAMPLES: Record<string, string> = {
  date: ", such as 2030-01-31",
  "ISO date-time": ", such as 2030-01-31T09:00:00+01:00 (Z is UTC, not local time)",
};

const withArticle = (type: unknown) => (type === "null" ? type : `${/^[aio]/.test(String(type)) ? "an" : "a"} ${type}`);

/** The validator's flat list of errors as issues, with each union reduced to the branch that the caller meant. */
export function toIssues(errors: OutputUnit[], subject: Subject): SchemaIssue[] {
  const issues: SchemaIssue[] = [];
  for (let index = 0; index < errors.length; index++) {
    const error = errors[index] as OutputUnit;
    if (WRAPPERS.has(error.keyword)) continue;
    const { path, isPending } = locate(error, subject);
    if (error.keyword === "anyOf" || error.keyword === "oneOf") {
      const branches = branchErrors(errors, index);
      index += branches.flat().length;
      if (!isPending) issues.push(...unionIssues(error, path, branches, subject));
    } else if (!isPending) {
      issues.push(toIssue(error, path, subject));
    }
  }
  return issues;
}

function branchErrors(errors: OutputUnit[], unionIndex: number): OutputUnit[][] {
  const prefix = `${errors[unionIndex]?.keywordLocation}/`;
  const branches: OutputUnit[][] = [];
  let current: string | undefined;
  for (let index = unionIndex + 1; index < errors.length; index++) {
    const error = errors[index] as OutputUnit;
    // A `false` schema's error has no location of its own, and belongs with the one before it.
    if (error.keyword !== "false") {
      if (!error.keywordLocation.startsWith(prefix)) break;
      const [branch] = error.keywordLocation.slice(prefix.length).split("/");
      if (branch !== current) branches.push([]);
      current = branch;
    }
    branches.at(-1)?.push(error);
  }
  return branches;
}

function unionIssues(union: OutputUnit, path: SchemaIssue["path"], errors: OutputUnit[][], subject: Subject) {
  const whole = toIssue(union, path, subject);
  const matchesSeveral = !/any subschemas|\(0 matches\)/.test(union.error);
  if (matchesSeveral) return [whole];

  const branches = errors.map((branch) => toIssues(branch, subject));
  const isOtherType = (issue: SchemaIssue) => issue.keyword === "type" && issue.path.length === path.length;
  // A wrong tag, such as `kind: "card"`, counts against a branch for more than any number of other errors.
  const distance = (branch: SchemaIssue[]) =>
    branch.reduce((sum, { keyword }) => sum + (keyword === "const" || keyword === "enum" ? 1000 : 1), 0);
  const [closest] = branches.filter((branch) => !branch.some(isOtherType)).sort((a, b) => distance(a) - distance(b));
  if (closest) return closest;
  const types = branches.flatMap((branch) => branch.find(isOtherType)?.message.replace("must be ", "") ?? []);
  return [{ ...whole, keyword: "type", message: `must be ${[...new Set(types)].join(" or ")}` }];
}

function toIssue(error: OutputUnit, path: SchemaIssue["path"], { schema }: Subject): SchemaIssue {
  const { keyword } = error;
  if (keyword === "false")
    return { path: path.slice(0, -1), keys: [String(path.at(-1))], keyword, message: "has an unknown field" };
  if (keyword === "required" || keyword === "dependentRequired") {
    const [, name = ""] = /does not have (?:required property )?"(.*)"\.$/s.exec(error.error) ?? [];
    return { path: [...path, name], keyword, message: "is required" };
  }
  const limit = steps(error.keywordLocation).reduce<unknown>((place, step) => {
    const next = (place as JsonSchema | undefined)?.[step];
    return step === "$ref" && typeof next === "string" ? schema.$defs?.[next.slice("#/$defs/".length)] : next;
  }, schema);
  return { path, keyword, message: MESSAGES[keyword]?.(limit) ?? `is not valid: ${error.error}` };
}

function locate(error: OutputUnit, { value, isPending }: Subject) {
  const path: SchemaIssue["path"] = [];
  let place = value;
  for (const step of steps(error.instanceLocation)) {
    if (isPending?.(place)) return { path, isPending: true };
    path.push(Array.isArray(place) ? Number(step) : step);
    place = (place as Record<string, unknown> | undefined)?.[step];
  }
  // An unknown key is unknown whatever its value turns out to be.
  return { path, isPending: error.keyword !== "false" && Boolean(isPending?.(place)) };
}

function steps(pointer: string): string[] {
  const [, ...keys] = pointer.split("/");
  return keys.map((key) => decodeURIComponent(key).replaceAll("~1", "/").replaceAll("~0", "~"));
}
