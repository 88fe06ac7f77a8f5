import type { FunctionTool } from "@toolrail/function-adapter";
import { type MemoryCatalog, memoryCatalog } from "@toolrail/gateway";
import type { Executor, Tool } from "@toolrail/schema-core";

/** Returns a catalog of a program's function tools, or undefined if it has none. */
export function functionsCatalog(functions: readonly FunctionTool[]): MemoryCatalog | undefined {
  const groups = functions.map(({ tool, inner }) => ({ tools: [tool], excluded: inner }));
  return groups.length > 0 ? memoryCatalog(groups) : undefined;
}

/** Hands each call to the executor that came with its tool. */
export function functionsExecutor(functions: readonly FunctionTool[]): Executor {
  const owners = new Map(
    functions.flatMap(({ tool, inner, executor }) => [tool, ...inner].map(({ name }) => [name, executor])),
  );
  // The catalog holds no other function tools, so each has an owner.
  const ownerOf = ({ name }: Tool) => owners.get(name) as Executor;
  return {
    execute: (tool, ...rest) => ownerOf(tool).execute(tool, ...rest),
    preview: (tool, args) => ownerOf(tool).preview(tool, args),
  };
}
