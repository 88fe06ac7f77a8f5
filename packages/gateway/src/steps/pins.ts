import { type Failure, failure, viewSchema } from "@toolrail/error-shape";
import {
  type Args,
  createMasker,
  type ExecuteOptions,
  type Executor,
  MASK,
  type Outcome,
  type Preview,
  parseJson,
  type Tool,
} from "@toolrail/schema-core";
import { checkPinned, concealedArguments, pinnedSecrets, wholeInput } from "@toolrail/schema-core/calls";
import type { Scope } from "../types.ts";

const FIX_THE_PIN = "Ask a person to mend the value that the schema file pins: changing the call will not help.";

/** `executor` for tools with concealed arguments. Pins join a call only here, so no step before this can show them. */
export function pinning(scope: Scope, executor: Executor): Executor {
  async function execute(tool: Tool, args: Args, options?: ExecuteOptions): Promise<Outcome> {
    const pinned = pinnedArgs(scope, tool);
    if (!pinned.ok) return { ...pinned, delivery: "not_sent" };
    const outcome = await executor.execute(whole(tool), { ...pinned.args, ...args }, options);
    const { json } = createMasker(pinnedSecrets(tool, scope.credentials));
    if (!outcome.ok) return { ...outcome, error: json(unnamed(tool, outcome).error) as Failure["error"] };
    const { data, warnings } = outcome;
    return {
      ...outcome,
      ...(data !== undefined && { data: json(data) }),
      ...(warnings && { warnings: json(warnings) as string[] }),
    };
  }

  /** Leaves the pins out. One that the request cannot do without, such as a part of its path, is masked. */
  async function preview(tool: Tool, args: Args): Promise<Preview> {
    const pinned = pinnedArgs(scope, tool);
    if (!pinned.ok) return pinned;
    const previewed = await executor.preview(whole(tool), args);
    if (previewed.ok) return previewed;
    const { path = "" } = previewed.error;
    const isWanted = Object.hasOwn(tool.concealed?.pins ?? {}, path) && !Object.hasOwn(args, path);
    return isWanted ? preview(tool, { ...args, [path]: MASK }) : unnamed(tool, previewed);
  }

  return { execute, preview };
}

function pinnedArgs(scope: Scope, tool: Tool): { ok: true; args: Args } | Failure {
  const input = wholeInput(tool);
  const args: Args = {};
  for (const [name, pin] of Object.entries(tool.concealed?.pins ?? {})) {
    const { types } = viewSchema(input).child(name);
    const value = "env" in pin ? fromText(scope.credentials(pin.env)?.trim() ?? "", types) : pin.value;
    const checked = checkPinned(input, { [name]: value });
    const source = "env" in pin ? pin.env : "A pinned value";
    if (!checked.ok) return failure("INVALID_CREDENTIAL", `${source} is not what ${tool.name} takes`, FIX_THE_PIN);
    Object.assign(args, checked.args);
  }
  return { ok: true, args };
}

function fromText(text: string, types: string[]): unknown {
  try {
    return types.length === 0 || types.includes("string") ? text : parseJson(text, BigInt);
  } catch {
    return text;
  }
}

const whole = (tool: Tool): Tool => ({ ...tool, input: wholeInput(tool) });

/** An executor's refusal of a concealed argument, which is nothing that the caller could mend. */
function unnamed(tool: Tool, refused: Failure): Failure {
  const { code, path = "" } = refused.error;
  const isOurs = concealedArguments(tool).some((name) => `${path}.`.replace("[", ".").startsWith(`${name}.`));
  if (code !== "INVALID_ARGUMENT" || !isOurs) return refused;
  return failure("INVALID_CONFIG", `A value that is pinned for ${tool.name} cannot be sent`, FIX_THE_PIN);
}
