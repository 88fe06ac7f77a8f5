import type { JsonSchema } from "@toolrail/error-shape";
import type { Args, InputSchema, Tool } from "@toolrail/schema-core";
import { findIssues } from "@toolrail/schema-core/calls";
import { type Input, inputNamed } from "./inputs.ts";
import { asDeclared } from "./json-schemas.ts";

/** Where to report what is skipped, and the time at which validation must stop. */
type Checking = { warn(message: string): void; deadline: number };

type Described = Pick<Tool, "input" | "defaults" | "examples" | "other_argument_names">;

/** Builds a tool's input schema and defaults. Its FlowMCP tests become examples. */
export function describeInputs(inputs: Input[], tests: Args[], checking: Checking): Described {
  const written = tests.map((test) => toExample(test, inputs));
  const properties = inputs.map((input): [string, JsonSchema] => {
    const values = written.map((example) => example[input.argument]).filter((value) => value !== undefined);
    return [input.argument, withDefault(input, withoutBrokenRule(input, values, checking), checking)];
  });
  const input: InputSchema = {
    type: "object",
    properties: Object.fromEntries(properties),
    required: inputs.filter(({ isOptional }) => !isOptional).map(({ argument }) => argument),
    additionalProperties: false,
  };
  const examples = written.filter((example, index) => {
    const error = findError(input, example, checking);
    if (error) checking.warn(`test ${index + 1} is not carried over: ${error}`);
    return !error;
  });
  const defaults = properties.flatMap(([name, schema]) => ("default" in schema ? [[name, schema.default]] : []));
  const others = inputs.flatMap(({ argument, names }) =>
    names.filter((name) => !Object.hasOwn(input.properties, name)).map((name) => [name, argument]),
  );
  return {
    input,
    ...(defaults.length > 0 && { defaults: Object.fromEntries(defaults) }),
    ...(examples.length > 0 && { examples }),
    ...(others.length > 0 && { other_argument_names: Object.fromEntries(others) }),
  };
}

/** Converts a test to an example, dropping what is not an argument, such as `_description` and fixed values. */
function toExample(test: Args, inputs: Input[]): Args {
  const given = Object.entries(test).flatMap(([name, value]) => {
    const input = inputNamed(inputs, name);
    return input ? [[input.argument, asDeclared(value, input.schema)]] : [];
  });
  return Object.fromEntries(given);
}

/**
 * Drops a rule that every test breaks. FlowMCP's CLI validates nothing, so a wrong rule can go unnoticed, and here it
 * would reject good calls.
 */
function withoutBrokenRule({ argument, schema }: Input, values: unknown[], checking: Checking): JsonSchema {
  const isBroken = (rule: JsonSchema) => values.length > 0 && values.every((value) => findError(rule, value, checking));
  if (!isBroken(schema)) return schema;
  checking.warn(`the rule for ${argument} is not carried over, since every test breaks it`);
  const { type, description } = schema;
  return { ...(!isBroken({ type }) && { type }), ...(description && { description }) };
}

function withDefault({ argument, default: value }: Input, schema: JsonSchema, checking: Checking): JsonSchema {
  if (value === undefined) return schema;
  const error = findError(schema, value, checking);
  if (error) checking.warn(`the default of ${argument} is not carried over: ${error}`);
  return error ? schema : { ...schema, default: value };
}

function findError(schema: JsonSchema, value: unknown, { deadline }: Checking): string | undefined {
  if (performance.now() > deadline) throw new Error("the schema's tests take too long to check");
  const [issue] = findIssues(schema, value);
  return issue && `${issue.path.join(".") || "it"} ${issue.message}`;
}
