import { checkOptions, type OptionRules, ToolrailError } from "@toolrail/error-shape";
import {
  type Effect,
  type Executor,
  type InputSchema,
  NAMESPACE_PATTERN,
  type Tool,
  toPlainJson,
} from "@toolrail/schema-core";
import { MAX_NAME_LENGTH } from "@toolrail/schema-core/catalog";
import { type ConversionConfig, toJsonSchema } from "@valibot/to-json-schema";
import type { GenericSchema } from "valibot";
import * as v from "valibot";
import { functionExecutor, type Runnable } from "./executor.ts";

/** `v.object` drops a key that it does not know, so a misspelt argument would be lost in silence. */
const refuseUnknownKeys: ConversionConfig["overrideSchema"] = ({ valibotSchema: { type }, jsonSchema }) => {
  if (type === "object") return { ...jsonSchema, additionalProperties: false };
  if (type !== "intersect") return undefined;
  // Each part would refuse the other's keys.
  return { ...jsonSchema, allOf: jsonSchema.allOf?.map((part) => ({ ...Object(part), additionalProperties: true })) };
};

const EFFECTS = ["read", "write", "destructive"];

/** The second argument of a function. `signal` aborts when the call is cancelled or times out. */
export type RunContext = { signal: AbortSignal };

/** A function, and what an agent needs to know about it. */
export type ToolDefinition<Input extends v.GenericSchema, Result> = {
  /** `NAMESPACE_TOOL`, such as `notes_add`. */
  name: string;
  description: string;
  effect: Effect;
  /** A valibot object. */
  input: Input;
  /** Returns JSON. Throw a `ToolrailError` to refuse the call. After any other error, a write's outcome is unknown. */
  run(args: v.InferOutput<Input>, context: RunContext): Result | Promise<Result>;
  /**
   * Reverses a write, possibly after a restart. `result` is what `run` returned, serialized as JSON and parsed again.
   */
  undo?(result: Result, args: v.InferOutput<Input>, context: RunContext): unknown;
  /**
   * Reads what a write created, or returns nothing if it is gone. With this, `undo` will not destroy a later change.
   */
  readBack?(result: Result, args: v.InferOutput<Input>, context: RunContext): unknown;
  examples?: (v.InferInput<Input> & Record<string, unknown>)[];
  /** 30 by default. */
  timeout_seconds?: number;
};

/** A tool, the internal tools that implement its undo and read-back, and the executor that runs them all. */
export type FunctionTool = { tool: Tool; inner: Tool[]; executor: Executor };

const DEFINITION: OptionRules<ToolDefinition<v.GenericSchema, unknown>> = {
  name: "string",
  description: "string",
  effect: "any",
  input: "any",
  run: "function",
  undo: "function",
  readBack: "function",
  examples: "list",
  timeout_seconds: "number",
};

/**
 * Turns a function into a tool. Throws `INVALID_CONFIG` if the definition is invalid.
 *
 * @example
 * const add = defineTool({
 *   name: "math_add",
 *   description: "Add two numbers",
 *   effect: "read",
 *   input: v.object({ a: v.number(), b: v.number() }),
 *   run: ({ a, b }) => a + b,
 * });
 */
export function defineTool<Input extends v.GenericSchema, Result>(
  definition: ToolDefinition<Input, Result>,
): FunctionTool {
  checkOptions(definition, DEFINITION, "definition");
  const { name, description, effect, input, run, undo, readBack, examples, timeout_seconds = 30 } = definition;
  const namespace = namespaceOf(name);
  if (!EFFECTS.includes(effect)) throw invalid(name, `its effect must be one of ${EFFECTS.join(", ")}`);
  if (readBack && !undo) throw invalid(name, "readBack needs undo");
  const schema = input?.["~standard"]?.vendor === "valibot" && toInputSchema(input);
  if (!schema) throw invalid(name, "its input must be a valibot object");
  const common = { namespace, description, binding: { kind: "function" } };
  const functions = new Map<string, Runnable>([[name, { input, run }]]);
  const inner: Tool[] = [];

  // The pipeline stores an inverse as a tool call, so `undo` and `readBack` are tools too. Their names have a dot,
  // which no other tool's name can.
  function defineInnerTool(suffix: string, itsEffect: Effect, after: NonNullable<typeof undo>) {
    const tool = `${name}.${suffix}`;
    inner.push({
      ...common,
      name: tool,
      effect: itsEffect,
      input: { type: "object", properties: { result: {}, args: {} } },
    });
    functions.set(tool, {
      input: v.object({ result: v.unknown(), args: input }),
      run: (sent: { result: Result; args: v.InferOutput<Input> }, context) => after(sent.result, sent.args, context),
      mustFind: itsEffect === "read",
    });
    return { tool, args: { result: { $from: "$result" }, args: { $from: "$args" } } };
  }
  const inverse = undo && defineInnerTool("undo", "write", undo);
  const read = readBack && defineInnerTool("read", "read", readBack);

  const tool: Tool = toPlainJson({
    ...common,
    name,
    effect,
    input: schema,
    examples,
    undo: inverse && [{ kind: "declared" as const, inverse, read }],
  });
  return { tool, inner, executor: functionExecutor(functions, timeout_seconds) };
}

function namespaceOf(name: string): string {
  const [, namespace = ""] = /^([^_]+)_[\w-]+$/.exec(name) ?? [];
  if (NAMESPACE_PATTERN.test(namespace) && name.length <= MAX_NAME_LENGTH) return namespace;
  throw invalid(name, `its name must be a lower-case namespace, _ and a word, in ${MAX_NAME_LENGTH} characters`);
}

function invalid(name: string, reason: string): ToolrailError {
  return new ToolrailError("INVALID_CONFIG", `${name} cannot be a tool: ${reason}`, "Fix its definition.");
}

/**
 * Converts a valibot object to JSON Schema, or returns undefined for other types. Rules that JSON Schema cannot
 * express, such as `v.check`, are checked by valibot before each run.
 */
function toInputSchema(input: GenericSchema): InputSchema | undefined {
  const config = { typeMode: "input", errorMode: "ignore", overrideSchema: refuseUnknownKeys } as const;
  const { $schema: _, ...schema } = toJsonSchema(input, config);
  return schema.type === "object" ? ({ properties: {}, ...schema } as InputSchema) : undefined;
}
