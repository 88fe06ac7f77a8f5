import { nearest, type Path } from "@toolrail/error-shape";
import { checkArguments } from "../arguments/check.ts";
import { conceal, concealedArguments } from "../pins.ts";
import { isReference, parseReference, referencesIn } from "../references.ts";
import { isTask, type Step } from "../steps-binding.ts";
import type { Tool } from "../tool.ts";
import { checkPins } from "./curate.ts";
import { didYouMean, EntryError } from "./entry-error.ts";
import type { DeclaredStep, DeclaredTask } from "./tool-formats.ts";
import type { Toolset } from "./toolset.ts";

/** A step, and its tool with the step's own pins. */
export type UsedStep = { step: Step; tool: Tool };

/** Checks all that can be known of a task's steps and result before it is called. Throws `EntryError`. */
export function checkSteps({ steps, result, params }: DeclaredTask, set: Toolset): UsedStep[] {
  const roots = new Set(["$args"]);
  const check = (template: unknown, where: Path, more: string[] = []) =>
    checkReferences(template, where, [...roots, ...more], Object.keys(params));

  const used = steps.map((declared, index) => {
    const where = ["steps", index];
    const { for_each, when, args, handle } = declared;
    check(for_each, [...where, "for_each"]);
    check(when, [...where, "when"], for_each && ["$item"]);
    check(args, [...where, "args"], for_each && ["$item"]);
    if (handle && roots.has(`@${handle}`)) throw new EntryError([...where, "handle"], "is an earlier step's too");
    roots.add("$prev");
    if (handle) roots.add(`@${handle}`);
    return toStep(declared, set.find(declared.tool, [...where, "tool"]), where);
  });
  check(result, ["result"]);
  return used;
}

function toStep({ pin, ...step }: DeclaredStep, original: Tool, where: Path): UsedStep {
  if (isTask(original) && original.binding.script !== undefined)
    throw new EntryError([...where, "tool"], "is a script, which cannot be a step");
  if (isTask(original) && pin) throw new EntryError([...where, "pin"], "is only for a tool that is not made of steps");
  if (isTask(original) && step.optional && original.effect !== "read")
    throw new EntryError([...where, "optional"], "is not for a task that writes, which could be left half done");
  checkPins(original, pin ?? {}, [...where, "pin"]);
  const tool = conceal(original, pin ?? {});

  const fixed = concealedArguments(tool).find((name) => Object.hasOwn(step.args, name));
  if (fixed) throw new EntryError([...where, "args", fixed], "is pinned or hidden; set it with the step's own pin");
  const checked = isReference(step.args) ? undefined : checkArguments(tool, step.args, isReference);
  if (checked && !checked.ok) throw new EntryError([...where, "args"], `is not a valid call: ${checked.error.message}`);
  return { step: { ...step, tool: tool.name, ...(pin && { pins: pin }) }, tool };
}

function checkReferences(template: unknown, where: Path, roots: string[], params: string[]): void {
  for (const reference of referencesIn(template)) {
    const { root = "", path: [param] = [] } = parseReference(reference) ?? {};
    const refers = `refers to ${reference.$from}`;
    if (!roots.includes(root)) throw new EntryError(where, `${refers}; start with ${roots.join(", ")}`);
    if (root === "$args" && param !== undefined && !params.includes(String(param)))
      throw new EntryError(where, `${refers}, which is not in params${didYouMean(nearest(String(param), params))}`);
  }
  const bare = bareReference(template, roots);
  if (bare) throw new EntryError(where, `has the text ${bare}; a reference is written { $from: "${bare}" }`);
}

/** Text that its author surely meant as a reference, and that would be sent as it stands. */
function bareReference(template: unknown, roots: string[]): string | undefined {
  if (typeof template === "string") {
    const { root = "", path = [] } = parseReference({ $from: template }) ?? {};
    return roots.includes(root) && (path.length > 0 || root.startsWith("$")) ? template : undefined;
  }
  const children = typeof template === "object" && !isReference(template) ? Object.values(template ?? {}) : [];
  return children.map((child) => bareReference(child, roots)).find(Boolean);
}
