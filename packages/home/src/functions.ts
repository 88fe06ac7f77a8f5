import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import type { FunctionTool } from "@toolrail/function-adapter";
import { type IndexOptions, openIndex, type ToolIndex } from "@toolrail/index";
import type { Executor, Loaded, Tool } from "@toolrail/schema-core";
import { writeWhole } from "@toolrail/schema-core/files";

/**
 * An index of the catalog and a program's functions, so that one search ranks them together. Each namespace's tools are
 * written to a file for it. It is kept apart from the home's own index, whose other users cannot call them.
 */
export function indexWithFunctions(options: IndexOptions, functions: readonly FunctionTool[]): ToolIndex {
  const offered = byName(functions.map(({ tool }) => tool));
  const inner = byName(functions.flatMap((each) => each.inner));
  const namespaces = [...new Set(functions.map(({ tool }) => tool.namespace))].sort();
  const cacheFolder = join(options.cacheFolder, "functions", namespaces.join("+").slice(0, 200));
  let folder = join(cacheFolder, "tools");
  let isWritten = false;

  function write(): void {
    const tools = [...offered.values()];
    try {
      describe(folder, namespaces, tools);
    } catch {
      // A home that is full or read-only still serves searches and reads.
      folder = mkdtempSync(join(tmpdir(), "toolrail-functions-"));
      describe(folder, namespaces, tools);
    }
    isWritten = true;
  }

  const index = openIndex({
    ...options,
    cacheFolder,
    async folders() {
      if (!isWritten || !existsSync(folder)) write();
      return [folder, ...(await options.folders())];
    },
    source: {
      load: async (file, text) =>
        dirname(file) === folder ? JSON.parse(readFileSync(file, "utf8")) : options.source.load(file, text),
    },
  });
  return {
    ...index,
    close() {
      index.close();
      if (dirname(folder) !== cacheFolder) rmSync(folder, { recursive: true, force: true });
    },
    // Not from the files, which another version of the program may have written since.
    async lookup(name, how) {
      const own = offered.get(name) ?? (how?.isInner ? inner.get(name) : undefined);
      const tool = own ?? (await index.lookup(name, how));
      return own || tool?.binding.kind !== "function" ? tool : undefined;
    },
  };
}

function describe(folder: string, namespaces: string[], all: Tool[]): void {
  for (const namespace of namespaces) {
    const tools = all.filter((tool) => tool.namespace === namespace);
    const loaded: Loaded = { namespace, tools, problems: [], files: [] };
    writeWhole(join(folder, `${namespace}.json`), JSON.stringify(loaded), { flush: false });
  }
}

function byName(tools: Tool[]): Map<string, Tool> {
  const named = new Map<string, Tool>();
  for (const tool of tools) {
    if (named.has(tool.name))
      throw new ToolrailError("INVALID_CONFIG", `Two functions are named ${tool.name}`, "Rename one of them.");
    named.set(tool.name, tool);
  }
  return named;
}

/** Hands each call to the executor that came with its tool. */
export function functionsExecutor(functions: readonly FunctionTool[]): Executor {
  const owners = new Map(
    functions.flatMap(({ tool, inner, executor }) => [tool, ...inner].map(({ name }) => [name, executor])),
  );
  // The index gives no function but these.
  const ownerOf = ({ name }: Tool) => owners.get(name) as Executor;
  return {
    execute: (tool, ...rest) => ownerOf(tool).execute(tool, ...rest),
    preview: (tool, args) => ownerOf(tool).preview(tool, args),
  };
}
