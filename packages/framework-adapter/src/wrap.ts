import { checkOptions, invalidOption, isRecord, type OptionRules, type StandardSchema } from "@toolrail/error-shape";
import { createGateway, memoryCatalog, memoryStores, type Stores } from "@toolrail/gateway";
import { fingerprint } from "@toolrail/idempotency";
import type { Args, Effect, InputSchema } from "@toolrail/schema-core";
import { createCipher } from "@toolrail/schema-core/secrets";
import { bindRun, type PortableTool } from "./toolset.ts";

/** Which of a framework's own tools to wrap, and where their writes are recorded. */
export type WrapOptions = {
  /** The id of the host's job, which must stay the same on a retry or a resume. */
  job: string;
  /** What each tool does, by its name. A tool that is not listed is left as it is. */
  effects: Record<string, Effect>;
  caller?: string;
  /** In memory by default, for the life of the process. */
  stores?: Stores;
};

/** A framework's own tool. */
type Original = { name: string; description: string; input: object };

const OPTIONS: OptionRules<WrapOptions> = { job: "string", effects: "object", caller: "string", stores: "object" };
/** The framework's own time limit and signal decide when a tool is given up. */
const TIMEOUT_SECONDS = 24 * 60 * 60;

/** Shared, because a retry wraps the tools again and must find the first attempt's writes. */
let processMemory: { stores: Stores; cipher: ReturnType<typeof createCipher> } | undefined;

/** Throws for options that would leave a tool unprotected, such as a misspelt name. */
export function checkWrapOptions(options: Omit<WrapOptions, "job">, names: string[]): void {
  checkOptions(options, OPTIONS, "options");
  if (!isRecord(options.effects)) throw invalidOption("options.effects", "is required");
  for (const [name, effect] of Object.entries(options.effects)) {
    if (!names.includes(name)) throw invalidOption("options.effects", `names ${name}, which is not among the tools`);
    if (!["read", "write", "destructive"].includes(effect))
      throw invalidOption(`options.effects.${name}`, "must be read, write or destructive");
  }
}

/**
 * Puts one call of a framework's tool behind a gateway. `execute` makes that call with all that the framework passed to
 * it, which is why each call has a gateway of its own. Only the stores outlive it.
 */
export async function wrapCall(
  { name, description, input }: Original,
  { effects, caller, stores }: Omit<WrapOptions, "job">,
  execute: (args: Args) => unknown,
): Promise<Pick<PortableTool, "run" | "needsApproval">> {
  const { defineTool } = await import("@toolrail/function-adapter");
  const { tool, executor } = defineTool({
    name: gatewayName(name),
    description,
    effect: effects[name] as Effect,
    input: describedBy(input as InputSchema),
    run: execute,
    timeout_seconds: TIMEOUT_SECONDS,
  });
  processMemory ??= { stores: memoryStores(), cipher: createCipher() };
  // A job's keys depend on the effects of its other writes: after a destructive one, the same write is a new one.
  const tools = Object.entries(effects).map(([each, effect]) => ({ ...tool, name: gatewayName(each), effect }));
  const parts = { catalog: memoryCatalog([{ tools }]), executors: { function: executor } };
  const gateway = createGateway({ ...parts, ...(stores ? { stores } : processMemory) });
  return bindRun(gateway, { caller }, (through, sent, context) => {
    if (!isRecord(sent) || !takesKey(input, effects[name]))
      return through.call({ tool: tool.name, args: sent }, context);
    const { idempotency_key, ...args } = sent;
    return through.call(
      { tool: tool.name, args, idempotency_key: String(idempotency_key ?? "") || undefined },
      context,
    );
  });
}

/** Two tools must never share a name, or the call of one would replay the other's. */
const gatewayName = (name: string) => `tools_${/^[\w-]{1,58}$/.test(name) ? name : fingerprint(name).slice(0, 16)}`;

const takesKey = (input: object, effect?: Effect) =>
  effect !== "read" && !("idempotency_key" in Object((input as InputSchema).properties));

/**
 * The schema that the model is shown. It needs the key to ask for a second, identical write. The key is a required string
 * because strict modes refuse an optional argument, and some providers a nullable one.
 */
export function withKeyArgument(input: object, effect?: Effect): object {
  if (!takesKey(input, effect)) return input;
  const { properties, required = [] } = input as InputSchema;
  const idempotency_key = { type: "string", description: "Leave this empty, unless a result tells you what to send." };
  return { ...input, properties: { ...properties, idempotency_key }, required: [...required, "idempotency_key"] };
}

/** The gateway checks the JSON Schema, and the tool's own parser does the rest when it runs. */
function describedBy(input: InputSchema): StandardSchema<Args> {
  const validate = (value: unknown) => ({ value: value as Args });
  return { "~standard": { vendor: "toolrail", validate, jsonSchema: { input: () => input } } };
}
