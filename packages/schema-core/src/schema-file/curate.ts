import { type JsonSchema, nearest, type Path } from "@toolrail/error-shape";
import { checkArguments } from "../arguments/check.ts";
import { isHttp } from "../http-binding.ts";
import { checkPinned, conceal, wholeInput } from "../pins.ts";
import { invalidSelect } from "../replies/select.ts";
import type { Effect, Pin, Tool } from "../tool.ts";
import { checkedSchema } from "./declared-tool.ts";
import { didYouMean, EntryError } from "./entry-error.ts";
import type { Curation, Paging } from "./tool-formats.ts";

/** The keywords that restrict no value. */
const ANNOTATIONS = ["title", "description", "examples", "default", "deprecated", "$comment"];

/** Applies a schema file's entry to its tool. Throws `EntryError`. */
export function curate(original: Tool, curation: Curation): Tool {
  const { description, details, aliases, examples, paging, select, cache_seconds } = curation;
  const stated = statedEffect(original, curation);
  const effect = stated ?? original.effect;
  const { undo, idempotency: inherited, effect_reason, ...tool } = withConcealed(original, curation);
  const idempotency = curation.idempotency ?? inherited;
  for (const [index, example] of (examples ?? []).entries()) {
    const checked = checkArguments(tool, example);
    if (!checked.ok) throw new EntryError(["examples", index], `is not a valid call: ${checked.error.message}`);
  }
  if (paging) checkPaging(paging, tool);
  if (select && invalidSelect(select)) throw new EntryError(["select"], "is not valid JMESPath");
  if (cache_seconds && effect !== "read") throw new EntryError(["cache_seconds"], "is only for reads");
  const binding = paging !== undefined && isHttp(tool) ? { ...tool.binding, paging } : tool.binding;
  return {
    ...tool,
    effect,
    ...(effect_reason && !stated && { effect_reason }),
    ...(description && { description }),
    ...(details !== undefined && { details }),
    ...(aliases && { aliases: [...(tool.aliases ?? []), ...aliases] }),
    ...(examples && { examples }),
    ...(select && { select }),
    ...(curation.sensitive !== undefined && { sensitive: curation.sensitive }),
    ...(curation.fails_when !== undefined && { fails_when: curation.fails_when }),
    ...(cache_seconds !== undefined && { cache_seconds }),
    // A declared inverse is added later, once the tools that it names are known.
    ...(undo && curation.undo === undefined && { undo }),
    ...(idempotency && { idempotency }),
    binding,
  };
}

/** The effect that an entry gives. If the effect was only inferred, declaring an inverse makes it "write", and a cache "read". */
function statedEffect({ effect, effect_reason, binding }: Tool, curation: Curation): Effect | undefined {
  if (curation.effect || !effect_reason) return curation.effect;
  if (effect === "read") return curation.undo || curation.idempotency ? "write" : undefined;
  return curation.cache_seconds && "method" in binding && binding.method === "GET" ? "read" : undefined;
}

/** Merges keywords, such as a description or a default, into the schemas of an imported tool's arguments. */
export function rewordParams(tool: Tool, params: Record<string, JsonSchema> | undefined): Tool {
  if (!params) return tool;
  const input = { ...tool.input, properties: { ...tool.input.properties } };
  const defaults = { ...tool.defaults };
  const curated = new Set(tool.curated_arguments);
  for (const [name, { in: _, ...keywords }] of Object.entries(params)) {
    requireArgument(tool, name, ["params", name]);
    input.properties[name] = { ...input.properties[name], ...checkedSchema(keywords, ["params", name]) };
    if (Object.keys(keywords).some((keyword) => !ANNOTATIONS.includes(keyword))) curated.add(name);
    if (keywords.default === undefined) continue;
    const checked = checkPinned({ ...tool, input, concealed: undefined }, { [name]: keywords.default });
    if (!checked.ok) throw new EntryError(["params", name, "default"], `is not valid: ${checked.error.message}`);
    defaults[name] = keywords.default;
    input.required = input.required?.filter((other) => other !== name) ?? [];
  }
  return {
    ...tool,
    input,
    ...(Object.keys(defaults).length > 0 && { defaults }),
    ...(curated.size > 0 && { curated_arguments: [...curated] }),
  };
}

/** Throws `EntryError` unless each pin, which is under `where`, suits an argument of `tool`. */
export function checkPins(tool: Tool, pins: Record<string, Pin>, where: Path): void {
  for (const [name, pin] of Object.entries(pins)) {
    requireArgument(tool, name, [...where, name]);
    const checked = "value" in pin && checkPinned(tool, { [name]: pin.value });
    if (checked && !checked.ok) throw new EntryError([...where, name], `is not valid: ${checked.error.message}`);
  }
}

function withConcealed(tool: Tool, { pin = {}, hide = [] }: Curation): Tool {
  checkPins(tool, pin, ["pin"]);
  for (const [index, name] of hide.entries()) {
    requireArgument(tool, name, ["hide", index]);
    if (tool.input.required?.includes(name) && !Object.hasOwn({ ...tool.defaults, ...pin }, name))
      throw new EntryError(["hide", index], `names ${name}, which is required; give it a value with pin`);
  }
  return conceal(tool, pin, hide);
}

function requireArgument(tool: Tool, name: string, where: Path): void {
  const names = Object.keys(wholeInput(tool).properties);
  if (names.includes(name)) return;
  throw new EntryError(
    where,
    `names ${name}, which is not an argument of this tool${didYouMean(nearest(name, names))}`,
  );
}

function checkPaging(paging: Paging, tool: Tool): void {
  const { param } = paging;
  // With dots, it is a field inside an argument.
  const argument = param && (param in wholeInput(tool).properties ? param : param.split(".")[0]);
  if (argument) requireArgument(tool, argument, ["paging", "param"]);
  for (const key of ["next", "items"] as const) {
    const expression = paging[key];
    if (expression && invalidSelect(expression)) throw new EntryError(["paging", key], "is not valid JMESPath");
  }
}
