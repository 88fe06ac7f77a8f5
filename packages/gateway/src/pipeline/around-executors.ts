import type { Executor, Tool } from "@toolrail/schema-core";
import type { RequestContext } from "./types.ts";

type Runner = Pick<Executor, "execute" | "preview">;

/** A context in which `tool` is run through `wrap`. Other tools, such as its read-backs, run as before. */
export function aroundExecutors(
  context: RequestContext,
  { name, binding }: Tool,
  wrap: (executor: Executor) => Partial<Runner>,
): RequestContext {
  const inner = context.executors[binding.kind];
  if (!inner) return context;
  const { execute, preview } = wrap(inner);
  const executor: Executor = {
    execute: (tool, ...rest) => (execute && tool.name === name ? execute(tool, ...rest) : inner.execute(tool, ...rest)),
    preview: (tool, ...rest) => (preview && tool.name === name ? preview(tool, ...rest) : inner.preview(tool, ...rest)),
    undoRules: inner.undoRules?.bind(inner),
  };
  return { ...context, executors: { ...context.executors, [binding.kind]: executor } };
}
