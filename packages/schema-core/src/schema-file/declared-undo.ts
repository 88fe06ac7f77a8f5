import { checkArguments } from "../arguments/check.ts";
import { type HttpTool, isHttp, pathArguments, pathShape } from "../http-binding.ts";
import { reveal } from "../pins.ts";
import { isReference, parseReference, referencesIn } from "../references.ts";
import type { Tool } from "../tool.ts";
import type { CallTemplate, Undo } from "../undo.ts";
import { EntryError } from "./entry-error.ts";
import type { DeclaredUndo } from "./tool-formats.ts";
import type { Toolset } from "./toolset.ts";

/** Returns a function that checks an entry's `undo` against the tools that it names, and throws `EntryError`. */
export function undoMaker(set: Toolset, tasks: ReadonlyMap<string, unknown>): (declared: DeclaredUndo) => Undo {
  let reads: Reads | undefined;
  return (declared) => {
    reads ??= readsOf(set);
    return declaredUndo(declared, set, tasks, reads);
  };
}

/** The GETs that only read, by the shapes of their paths. Of two with one shape, it has the first. */
type Reads = Map<string, HttpTool>;

function readsOf({ tools }: Toolset): Reads {
  const reads = [...tools.values()]
    .map(reveal)
    .filter(isHttp)
    .filter(({ binding, effect }) => effect === "read" && binding.method === "GET");
  return new Map(reads.toReversed().map((read) => [pathShape(read.binding), read]));
}

function declaredUndo(declared: DeclaredUndo, set: Toolset, tasks: ReadonlyMap<string, unknown>, reads: Reads): Undo {
  const call = (given: { tool: string; args?: CallTemplate["args"] }, where: string[], roots: string[]) => {
    if (tasks.has(given.tool)) throw new EntryError([...where, "tool"], "must be one call, not a tool made of steps");
    const tool = reveal(set.find(given.tool, [...where, "tool"]));
    checkTemplate(tool, given.args ?? {}, [...where, "args"], roots);
    return { tool, template: { tool: tool.name, args: given.args ?? {} } };
  };

  const inverse = call(declared, ["undo"], ["$args", "$result", "$before"]);
  const given = declared.read ? call(declared.read, ["undo", "read"], ["$args", "$result"]) : undefined;
  if (given && given.tool.effect !== "read") throw new EntryError(["undo", "read", "tool"], "must be a read");
  const read =
    declared.read === false ? undefined : (given?.template ?? readBeside(inverse.tool, inverse.template, reads));

  const uses = (template: unknown, root: string) =>
    referencesIn(template).some((each) => parseReference(each)?.root === root);
  if (uses(inverse.template.args, "$before") && (!read || uses(read.args, "$result") || uses(read.args, "$before"))) {
    throw new EntryError(["undo"], "uses $before, so it needs a read whose arguments come from $args");
  }
  return { kind: "declared", inverse: inverse.template, ...(read && { read }) };
}

function checkTemplate(tool: Tool, args: unknown, where: string[], roots: string[]): void {
  const unknown = referencesIn(args).find((reference) => !roots.includes(parseReference(reference)?.root ?? ""));
  if (unknown)
    throw new EntryError(where, `refers to ${unknown.$from}; start with ${roots.join(", ")}, as in $args.id`);
  const checked = checkArguments(tool, args, isReference);
  if (!checked.ok) throw new EntryError(where, `is not a valid call: ${checked.error.message}`);
}

/** The GET at the inverse's own path, or at the one above an action such as `/orders/{id}/cancel`. */
function readBeside(inverse: Tool, template: CallTemplate, reads: Reads): CallTemplate | undefined {
  if (!isHttp(inverse)) return undefined;
  const own = pathShape(inverse.binding);
  const values = pathArguments(inverse.binding).map((name) => template.args[name] ?? pinnedValue(inverse, name));
  for (const shape of [own, own.replace(/(?<=\{\})\/[^/{]+$/, "")]) {
    const read = reads.get(shape);
    if (!read) continue;
    const args = Object.fromEntries(pathArguments(read.binding).map((name, index) => [name, values[index]]));
    if (checkArguments(read, args, isReference).ok) return { tool: read.name, args };
  }
  return undefined;
}

function pinnedValue({ concealed }: Tool, name: string): unknown {
  const pin = concealed?.pins[name];
  return pin && "value" in pin ? pin.value : undefined;
}
