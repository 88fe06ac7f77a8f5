import {
  checkOptions,
  type OptionRules,
  parseArguments,
  type StandardSchema,
  ToolrailError,
} from "@toolrail/error-shape";
import { type Effect, type Executor, NAMESPACE_PATTERN, type Tool, toPlainJson } from "@toolrail/schema-core";
import { MAX_NAME_LENGTH } from "@toolrail/schema-core/catalog";
import { functionExecutor, type Runnable } from "./executor.ts";
import { toInputSchema } from "./input-schema.ts";

const EFFECTS = ["read", "write", "destructive"];

type Types<Schema extends StandardSchema> = NonNullable<Schema["~standard"]["types"]>;

/** The second argument of a function. `signal` aborts when the call is cancelled or times out. */
export type RunContext = { signal: AbortSignal };

/** A function, and what an agent needs to know about it. */
export type ToolDefinition<Input extends StandardSchema, Result> = {
  /** `NAMESPACE_TOOL`, such as `notes_add`. */
  name: string;
  description: string;
  effect: Effect;
  /** An object schema of valibot, or of a library with Standard JSON Schema, such as zod 4.2 or later. */
  input: Input;
  /** Returns JSON. Throw a `ToolrailError` to refuse the call. After any other error, a write's outcome is unknown. */
  run(args: Types<Input>["output"], context: RunContext): Result | Promise<Result>;
  /**
   * Reverses a write, possibly after a restart. `result` is what `run` returned, serialized as JSON and parsed again.
   */
  undo?(result: Result, args: Types<Input>["output"], context: RunContext): unknown;
  /**
   * Reads what a write created, or returns nothing if it is gone. With this, `undo` will not destroy a later change.
   */
  readBack?(result: Result, args: Types<Input>["output"], context: RunContext): unknown;
  examples?: (Types<Input>["input"] & Record<string, unknown>)[];
  /** 30 by default. */
  timeout_seconds?: number;
};

/** A tool, the internal tools that implement its undo and read-back, and the executor that runs them all. */
export type FunctionTool = { tool: Tool; inner: Tool[]; executor: Executor };

const DEFINITION: OptionRules<ToolDefinition<StandardSchema, unknown>> = {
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
 *   input: z.object({ a: z.number(), b: z.number() }),
 *   run: ({ a, b }) => a + b,
 * });
 */
export function defineTool<Input extends StandardSchema, Result>(
  definition: ToolDefinition<Input, Result>,
): FunctionTool {
  checkOptions(definition, DEFINITION, "definition");
  const { name, description, effect, input, run, undo, readBack, examples, timeout_seconds = 30 } = definition;
  const namespace = namespaceOf(name);
  if (!EFFECTS.includes(effect)) throw invalid(name, `its effect must be one of ${EFFECTS.join(", ")}`);
  if (readBack && !undo) throw invalid(name, "readBack needs undo");
  const schema = toInputSchema(input);
  if (!schema) throw invalid(name, "its input must be an object of valibot, or of a library with Standard JSON Schema");
  const common = { namespace, description, binding: { kind: "function" } };
  const parse = (args: unknown) => parseArguments(input, args, schema);
  const functions = new Map<string, Runnable>([[name, { parse, run }]]);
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
      async parse({ result, args }) {
        const parsed = await parse(args);
        return parsed.ok ? { ok: true, value: { result, args: parsed.value } } : parsed;
      },
      run: (sent: { result: Result; args: Types<Input>["output"] }, context) => after(sent.result, sent.args, context),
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
