import { nameArguments } from "@toolrail/schema-core/catalog";
import { LIMITS } from "../limits.ts";
import type { FlowTool, Parameter } from "../read/format.ts";
import type { Lists } from "../read/lists.ts";
import { inputNamesIn } from "../read/placeholders.ts";
import { type Rule, toRule } from "./json-schemas.ts";

const PLACES = { insert: "path", query: "query", body: "body" };

/** One argument of a tool. `names` are the schema's names for it: its key, then any placeholder's name. */
export type Input = Rule & { argument: string; names: string[] };

type DeclaredInput = Rule & { name: string; in: string; names: string[] };

/** A tool's inputs: those of its parameters, then any that only its path names. */
export function findInputs(tool: FlowTool, address: string, secrets: string[], lists: Lists): Input[] {
  const declared = new Map<string, DeclaredInput>();
  for (const each of tool.parameters.flatMap((parameter) => inputsDeclaredBy(parameter, secrets, lists))) {
    if (!declared.has(each.name)) declared.set(each.name, each);
  }
  const known = new Set([...secrets, ...tool.parameters.map(({ position }) => position.key)]);
  for (const each of declared.values()) for (const name of each.names) known.add(name);
  for (const [, name = ""] of address.matchAll(/\{(\w+)\}/g)) {
    const rule = { schema: { type: "string" }, isOptional: false, lacks: [] };
    if (!known.has(name)) declared.set(name, { ...rule, name, in: "path", names: [name] });
  }
  if (declared.size > LIMITS.items) throw new Error(`it has more than ${LIMITS.items} inputs`);
  const all = [...declared.values()];
  const safeNames = nameArguments(all);
  return all.map((input, index) => ({ ...input, argument: safeNames[index] ?? input.name }));
}

function inputsDeclaredBy(parameter: Parameter, secrets: string[], lists: Lists): DeclaredInput[] {
  const { key, value, location } = parameter.position;
  const names = inputNamesIn(value, key, secrets);
  const rule = { ...toRule(parameter, lists), in: PLACES[location] };
  if (names.length === 1 && /^\{\{[^{}]*\}\}$/.test(value))
    return [{ ...rule, name: key, names: [...new Set([key, ...names])] }];
  // A rule for a whole value does not apply to its separate parts.
  const own = names.length > 1 && { schema: { type: "string" }, default: undefined };
  return names.map((name) => ({ ...rule, ...own, name, names: [name] }));
}

/** The input that the schema calls `name`. A key wins over another parameter's placeholder. */
export function inputNamed(inputs: Input[], name: string): Input | undefined {
  return inputs.find(({ names }) => names[0] === name) ?? inputs.find(({ names }) => names.includes(name));
}
