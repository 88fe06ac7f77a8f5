import { isInputObjectType } from "graphql";
import type { ListPaging, Step } from "../binding.ts";
import { type Field, fieldsOf, findId, isLeaf, isList, typeOf } from "../schema/types.ts";

const POSITIONS = [
  ["item", /^(offset|skip|start_?(at|index))$/i],
  ["page", /^page(_?(number|num|no|index))?$/i],
] as const;
const CONTAINER = /pag(e|ing|inat)|options|params|input/i;

/** How to page a field that gives a list, or an object around one list, and takes an offset or a page number. */
export function findListPaging(field: Field, passed: Step["arguments"]): ListPaging | undefined {
  const lists = findId(typeOf(field)) ? [] : fieldsOf(typeOf(field)).filter((each) => isList(each) && !isLeaf(each));
  if (!isList(field) && lists.length !== 1) return undefined;
  const path = isList(field) ? [] : lists.map(({ name }) => name);
  const inputs = field.args.flatMap((input, index) => {
    const [type, variable] = [typeOf(input), passed[index]?.variable ?? input.name];
    if (!isInputObjectType(type)) return [{ ...input, argument: [variable] }];
    // Setting one field of a default value would drop its other fields.
    if (!CONTAINER.test(input.name) || isList(input) || input.defaultValue !== undefined) return [];
    return Object.values(type.getFields()).map((inner) => ({ ...inner, argument: [variable, inner.name] }));
  });
  for (const [unit, pattern] of POSITIONS) {
    const found = inputs.find((input) => pattern.test(input.name) && /Int$/.test(typeOf(input).name));
    if (!found) continue;
    const start = found.defaultValue;
    return { path, argument: found.argument, unit, ...(typeof start === "number" && { start }) };
  }
  return undefined;
}
