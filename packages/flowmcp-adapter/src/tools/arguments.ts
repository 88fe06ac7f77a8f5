import type { JsonSchema } from "@toolrail/error-shape";
import type { Args, InputSchema, Tool } from "@toolrail/schema-core";
import { findIssues } from "@toolrail/schema-core/calls";
import { type Input, inputNamed } from "./inputs.ts";
import { asDeclared } from "./json-schemas.ts";

/** Who hears of what is left out, and when checking must stop. */
type Checking = { warn(message: string): void; deadline: number };

type Described = Pick<Tool, "input" | "defaults" | "examples" | "other_argument_names">;

/** What a tool says of its arguments. Its tests become examples. */
export function describeInputs(inputs: Input[], tests: Args[], checking: Checking): Described {
  const written = tests.map((test) => toExample(test, inputs));
  const properties = inputs.map((input): [string, JsonSchema] => {
    const values = written.map((example) => example[input.argument]).filter((value) => value !== undefined);
    return [input.argument, withDefault(input, borneOut(input, values, checking), checking)];
  });
  const input: InputSchema = {
    type: "object",
    properties: Object.fromEntries(properties),
    required: inputs.filter(({ isOptional }) => !isOptional).map(({ argument }) => argument),
    additionalProperties: false,
  };
  const examples = written.filter((example, index) => {
    const fault = faultOf(input, example, checking);
    if (fault) checking.warn(`test ${index + 1} is not carried over: ${fault}`);
    return !fault;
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

/** A test also has a `_description`, and may repeat fixed values, which are no arguments. */
function toExample(test: Args, inputs: Input[]): Args {
  const given = Object.entries(test).flatMap(([name, value]) => {
    const input = inputNamed(inputs, name);
    return input ? [[input.argument, asDeclared(value, input.schema)]] : [];
  });
  return Object.fromEntries(given);
}

/** FlowMCP's CLI checks no value, so a rule can be wrong unnoticed. One that every test breaks would refuse good calls. */
function borneOut({ argument, schema }: Input, values: unknown[], checking: Checking): JsonSchema {
  const isBroken = (rule: JsonSchema) => values.length > 0 && values.every((value) => faultOf(rule, value, checking));
  if (!isBroken(schema)) return schema;
  checking.warn(`the rule for ${argument} is not carried over, since every test breaks it`);
  const { type, description } = schema;
  return { ...(!isBroken({ type }) && { type }), ...(description && { description }) };
}

function withDefault({ argument, default: value }: Input, schema: JsonSchema, checking: Checking): JsonSchema {
  if (value === undefined) return schema;
  const fault = faultOf(schema, value, checking);
  if (fault) checking.warn(`the default of ${argument} is not carried over: ${fault}`);
  return fault ? schema : { ...schema, default: value };
}

function faultOf(schema: JsonSchema, value: unknown, { deadline }: Checking): string | undefined {
  if (performance.now() > deadline) throw new Error("the schema's tests take too long to check");
  const [issue] = findIssues(schema, value);
  return issue && `${issue.path.join(".") || "it"} ${issue.message}`;
}
