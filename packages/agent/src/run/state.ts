import { isRecord } from "@toolrail/error-shape";
import { addUsage, NO_USAGE, type Usage } from "../model/usage.ts";
import { parseCalls, toolUses } from "./calls.ts";
import type { Call, Entry, RunData } from "./types.ts";

export type StepOf<Type extends Entry["type"]> = Extract<Entry, { type: Type }>;

export function stepsOf<Type extends Entry["type"]>(steps: Entry[], type: Type): StepOf<Type>[] {
  return steps.filter((step): step is StepOf<Type> => step.type === type);
}

export function usageIn(steps: Entry[]): Usage {
  return steps.reduce((sum, step) => ("usage" in step ? addUsage(sum, step.usage) : sum), NO_USAGE);
}

/** The calls of the last turn that have no result yet. */
export function openCalls(steps: Entry[]): Call[] {
  const last = stepsOf(steps, "turn").at(-1);
  return last ? parseCalls(last).slice(stepsOf(steps, "result").filter(({ turn }) => turn === last.turn).length) : [];
}

/** The calls that made a write which the run has not undone, by `write_id`. */
export function activeWrites(steps: Entry[]): Map<string, StepOf<"result">> {
  const writes = new Map<string, StepOf<"result">>();
  for (const step of stepsOf(steps, "result")) {
    const write_id = step.result.ok && step.result.write_id;
    if (write_id && step.name === "undo") writes.delete(write_id);
    else if (write_id) writes.set(write_id, step);
  }
  return writes;
}

/** Returns a call's label: the catalog tool that it uses, or else the name of the agent's tool. */
export function labelOf(call: Call): string {
  const tool = call.name !== "describe" && isRecord(call.input) && call.input.tool;
  return typeof tool === "string" ? tool : call.name;
}

/** What a call asked for, without its envelope. */
export function argumentsOf(call: Call): unknown {
  const uses = toolUses(call);
  return (call.name === "batch" ? uses.length > 0 && uses : uses[0]?.args) || call.input;
}

export function toRunData(run_id: string, steps: Entry[]): RunData {
  const last = steps.at(-1);
  return {
    run_id,
    outcome: last?.type === "ended" ? last.outcome : null,
    ...(last && "answer" in last && { answer: last.answer }),
    turns: stepsOf(steps, "turn").length,
    usage: usageIn(steps),
    seconds: Math.round((last?.ms ?? 0) / 100) / 10,
    writes: [...activeWrites(steps)].map(([write_id, step]) => ({
      write_id,
      tool: labelOf(step),
      undoable: step.result.ok && step.result.undoable === true,
    })),
  };
}
