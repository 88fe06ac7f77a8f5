import { type Failure, failure, viewSchema } from "@toolrail/error-shape";
import {
  type Args,
  type Credentials,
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

const FIX_THE_PIN = "Ask a person to fix the value that the schema file pins: changing the call will not help.";

/** Wraps an executor to add a tool's pinned arguments. They are added only here, so no earlier stage can show or store them. */
export function withPinnedArguments(executor: Executor, credentials: Credentials): Executor {
  async function execute(tool: Tool, args: Args, options?: ExecuteOptions): Promise<Outcome> {
    const pinned = pinnedArgs(tool, credentials);
    if (!pinned.ok) return { ...pinned, delivery: "not_sent" };
    const outcome = await executor.execute(withWholeInput(tool), { ...pinned.args, ...args }, options);
    const { json } = createMasker(pinnedSecrets(tool, credentials));
    if (!outcome.ok) return { ...outcome, error: json(hidePinnedName(tool, outcome).error) as Failure["error"] };
    const { data, warnings } = outcome;
    return {
      ...outcome,
      ...(data !== undefined && { data: json(data) }),
      ...(warnings && { warnings: json(warnings) as string[] }),
    };
  }

  /** Leaves the pins out. One that the request cannot do without, such as a part of its path, is masked. */
  async function preview(tool: Tool, args: Args, options?: ExecuteOptions): Promise<Preview> {
    const pinned = pinnedArgs(tool, credentials);
    if (!pinned.ok) return pinned;
    const previewed = await executor.preview(withWholeInput(tool), args, options);
    if (previewed.ok) return previewed;
    const { path = "" } = previewed.error;
    const isRequiredPin = Object.hasOwn(tool.concealed?.pins ?? {}, path) && !Object.hasOwn(args, path);
    return isRequiredPin ? preview(tool, { ...args, [path]: MASK }, options) : hidePinnedName(tool, previewed);
  }

  return { execute, preview };
}

/** The values of a tool's pinned arguments, with those that come from variables. */
export function pinnedArgs(tool: Tool, credentials: Credentials): { ok: true; args: Args } | Failure {
  const input = wholeInput(tool);
  const args: Args = {};
  for (const [name, pin] of Object.entries(tool.concealed?.pins ?? {})) {
    const { types } = viewSchema(input).child(name);
    const value = "env" in pin ? fromText(credentials(pin.env)?.trim() ?? "", types) : pin.value;
    const checked = checkPinned(tool, { [name]: value });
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

const withWholeInput = (tool: Tool): Tool => ({ ...tool, input: wholeInput(tool) });

/** Rewords an executor's refusal of a concealed argument, which the caller can neither see nor fix. */
function hidePinnedName(tool: Tool, refused: Failure): Failure {
  const { code, path = "" } = refused.error;
  const isConcealed = concealedArguments(tool).some((name) => `${path}.`.replace("[", ".").startsWith(`${name}.`));
  if (code !== "INVALID_ARGUMENT" || !isConcealed) return refused;
  return failure("INVALID_CONFIG", `A value that is pinned for ${tool.name} cannot be sent`, FIX_THE_PIN);
}
