import { ToolrailError } from "@toolrail/error-shape";
import type { Args, ExecuteOptions, Executor, Outcome, Tool } from "@toolrail/schema-core";
import type { Scope } from "../types.ts";

export function executorFor(scope: Scope, { name, binding }: Tool): Executor {
  const executor = scope.executors[binding.kind];
  if (executor) return executor;
  throw new ToolrailError(
    "TOOL_DISABLED",
    `${name} needs an executor for ${binding.kind}`,
    "Ask a person to give the gateway one.",
  );
}

export function execute(scope: Scope, tool: Tool, args: Args, options?: ExecuteOptions): Promise<Outcome> {
  return executorFor(scope, tool).execute(tool, args, { signal: scope.signal, ...options });
}
