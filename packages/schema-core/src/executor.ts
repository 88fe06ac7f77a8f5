import type { ExecuteOptions, Outcome, Preview } from "./interfaces.ts";
import type { Args, Binding, Tool } from "./tool.ts";
import type { UndoRules } from "./undo/rules.ts";

/** Runs tools of one binding kind, with arguments that are already checked. It never throws. */
export type Executor<Kind extends Binding = Binding> = {
  execute(tool: Tool<Kind>, args: Args, options?: ExecuteOptions): Promise<Outcome>;
  /** Builds the request, which can refuse an argument, and sends nothing. */
  preview(tool: Tool<Kind>, args: Args, options?: Pick<ExecuteOptions, "credentials">): Promise<Preview>;
  /** Loads the rules that derive and check inverses. It is called only for writes and their undo. */
  undoRules?(): Promise<UndoRules<Kind> | undefined>;
  close?(): Promise<void>;
};
