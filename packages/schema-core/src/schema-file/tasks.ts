import { createHash } from "node:crypto";
import { authEntries, findManaged } from "../auth.ts";
import { checkFormat } from "../files/check-format.ts";
import type { Document } from "../files/document.ts";
import { pinnedVariables } from "../pins.ts";
import { isTask, type Task } from "../steps-binding.ts";
import type { Effect, Tool } from "../tool.ts";
import { curate } from "./curate.ts";
import { checkedSchema, declaredInput } from "./declared-tool.ts";
import { EntryError } from "./entry-error.ts";
import { readScript } from "./scripts.ts";
import { checkSteps, type UsedStep } from "./task-steps.ts";
import { type DeclaredTask, declaredTask } from "./tool-formats.ts";
import type { Toolset } from "./toolset.ts";

const EFFECTS: Effect[] = ["read", "write", "destructive"];

/** Adds the tools that entries make of `steps` or a `script`, each after the tasks that it uses. */
export async function addTasks(
  set: Toolset,
  document: Document,
  namespace: string,
  entries: Map<string, unknown>,
): Promise<void> {
  const started = new Set<string>();
  const taskMeant = (tool: string) => [...entries.keys()].find((id) => id === tool || set.nameOf(id) === tool);

  async function add(id: string, above: string[]): Promise<void> {
    if (started.has(id)) return;
    started.add(id);
    const chain = [...above, id];
    await set.settle(id, async () => {
      const part = { path: ["tools", id], value: entries.get(id) };
      const named = { name: set.nameOf(id), namespace };
      const isScript = Object.hasOwn(part.value ?? {}, "script");
      if (set.tools.has(named.name))
        throw new EntryError(
          [isScript ? "script" : "steps"],
          "cannot be given to an imported tool; use a new name for the task",
        );
      if (isScript) {
        const { entry, used, script } = await readScript(set, document, part, (tool) => taskMeant(tool) !== undefined);
        const task = toTask(named, entry, used, set);
        return curateTask({ ...task, binding: { ...task.binding, script } }, entry);
      }
      const entry = await checkFormat(declaredTask, document, part);
      for (const [index, step] of entry.steps.entries()) {
        const inner = taskMeant(step.tool);
        if (inner === undefined) continue;
        const cycle = chain.includes(inner) && [...chain.slice(chain.indexOf(inner)), inner].join(" uses ");
        if (cycle) throw new EntryError(["steps", index, "tool"], `makes a cycle: ${cycle}`);
        await add(inner, chain);
      }
      return curateTask(toTask(named, entry, checkSteps(entry, set), set), entry);
    });
  }
  for (const id of entries.keys()) await add(id, []);
}

const curateTask = (task: Task, entry: DeclaredTask) =>
  curate(task, { ...entry, effect: strongestEffect([task, entry]) });

function strongestEffect(among: { effect?: Effect }[]): Effect {
  return EFFECTS.findLast((each) => among.some(({ effect }) => effect === each)) ?? "read";
}

function toTask(named: Pick<Tool, "name" | "namespace">, entry: DeclaredTask, used: UsedStep[], set: Toolset): Task {
  const tools = used.map(({ tool }) => tool);
  const effect = strongestEffect(tools);
  // An effect that was only inferred raises the task too, but is no error of its author's.
  const stated = strongestEffect(tools.filter((tool) => !tool.effect_reason));
  if (entry.effect && EFFECTS.indexOf(entry.effect) < EFFECTS.indexOf(stated))
    throw new EntryError(["effect"], `cannot be less than that of its steps, which is ${effect}`);
  if (!entry.allow_irreversible) requireInverses(used, set);

  const requires = [...new Set(tools.flatMap((tool) => [...plainVariables(tool), ...pinnedVariables(tool)]))];
  const disabled = tools.find((tool) => tool.disabled)?.disabled;
  const params = Object.entries(entry.params).map(([name, schema]) => ({
    name,
    argument: name,
    schema: checkedSchema(schema, ["params", name]),
  }));
  return {
    ...named,
    description: entry.description,
    effect,
    ...(entry.tags && { tags: entry.tags }),
    ...declaredInput(params, entry.required),
    ...(entry.output && { output: checkedSchema(entry.output, ["output"]) }),
    ...(requires.length > 0 && { requires }),
    ...(disabled && { disabled }),
    binding: {
      kind: "steps",
      steps: used.map(({ step }) => step),
      ...(entry.result !== undefined && { result: entry.result }),
      ...(entry.allow_irreversible && { allow_irreversible: true }),
      ...(entry.effect === "destructive" && { is_destructive: true }),
      uses: [...new Set(tools.flatMap((tool) => [tool.name, ...(isTask(tool) ? tool.binding.uses : [])]))],
      revision: createHash("sha256").update(JSON.stringify(tools)).digest("hex").slice(0, 16),
    },
  };
}

/** As in a batch, only the very last call may be a write that cannot be rolled back. */
function requireInverses(used: UsedStep[], set: Toolset): void {
  const lacksInverse = ({ effect, undo = [] }: Tool) =>
    effect !== "read" && !undo.some((each) => each.kind === "update" || each.inverse);
  for (const [index, { step, tool }] of used.entries()) {
    const isLast = index === used.length - 1 && !step.for_each && !(isTask(tool) && tool.binding.allow_irreversible);
    const calls = isTask(tool) ? tool.binding.uses.map((name) => set.find(name, [])) : [tool];
    const culprit = !isLast && calls.find((each) => !isTask(each) && lacksInverse(each));
    if (!culprit) continue;
    throw new EntryError(
      ["steps", index],
      `calls ${culprit.name}, which has no inverse, so a later failure would leave it standing; give it an undo, make it the last call, or set allow_irreversible`,
    );
  }
}

/** A managed credential can be found only from its own tool, so it is checked with the step that needs it. */
function plainVariables(tool: Tool): string[] {
  return (tool.requires ?? []).filter((variable) => !findManaged(authEntries(tool), variable));
}
