import type { Reference } from "./references.ts";
import type { Args, Pin, Tool } from "./tool.ts";

/** One call that a task makes. Its references start at `$args`, `$prev`, `@HANDLE` or, with `for_each`, `$item`. */
export type Step = {
  tool: string;
  args: Args;
  pins?: Record<string, Pin>;
  handle?: string;
  /** A list, for each item of which the step runs. Its data is then the list of their replies. */
  for_each?: Reference;
  /** The step is skipped if this is absent, null, false or empty. */
  when?: Reference;
  /** If the API refuses it, the task goes on with a warning. */
  optional?: boolean;
};

/** How a task is run: the gateway makes its steps as one batch, so it needs no executor. */
export type StepsBinding = {
  kind: "steps";
  steps: Step[];
  /** JavaScript that chooses the calls. `steps` then only name the tools that it may call. */
  script?: string;
  /** The task's reply, with references. By default it is the last step's. */
  result?: unknown;
  allow_irreversible?: boolean;
  /** Its entry calls it destructive, so it needs a person whichever of its steps run. */
  is_destructive?: boolean;
  /** Every tool that it can call, through other tasks too. */
  uses: string[];
  /** A hash of those tools, so that a change to one of them is a change to this one. */
  revision: string;
};

/** A tool that is made of steps over other tools. */
export type Task = Tool<StepsBinding>;

/** Whether `tool` is made of steps. */
export function isTask(tool: Tool): tool is Task {
  return tool.binding.kind === "steps";
}
