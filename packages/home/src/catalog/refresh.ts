import { failure, type ToolError, toFailure } from "@toolrail/error-shape";
import { type Result, requireNamespace } from "@toolrail/gateway";
import type { Problem } from "@toolrail/schema-core";
import { formatProblem, writeWhole } from "@toolrail/schema-core/files";
import type { Parts } from "../parts.ts";
import { brokenAmong } from "./belongings.ts";
import { unlessCancelled } from "./cancel.ts";
import { type FreshCopy, freshCopies } from "./fresh-copy.ts";
import { MOST_PROBLEMS_SHOWN } from "./problems.ts";

type Change = {
  namespace: string;
  tools: number;
  added: string[];
  removed: string[];
  wrote: string[];
  problems: Problem[];
};

/** What `refresh` did. A namespace with no `refresh_from` is read from its own files, and nothing is written. */
export type Refreshed = { tools: number; namespaces: Change[] };

export async function refresh(parts: Parts, only?: string, signal?: AbortSignal): Promise<Result<Refreshed>> {
  const targets = only === undefined ? await parts.index.namespaces() : [await requireNamespace(parts.index, only)];
  const namespaces: Change[] = [];
  const failed: (ToolError & { namespace: string })[] = [];
  const freshCopyOf = freshCopies(parts);
  for (const { name, file } of targets) {
    const before = await parts.index.names(name);
    let copy: FreshCopy | undefined;
    try {
      copy = await unlessCancelled(signal, () => freshCopyOf(file));
      // Only the stored copy changes. The schema file, with its origins and variables, is never written.
      if (copy) writeWhole(copy.file, copy.text);
    } catch (error) {
      failed.push({ ...toFailure(error).error, namespace: name });
      if (signal?.aborted) break;
      continue;
    }
    namespaces.push(changeOf(name, new Set(before), new Set(await parts.index.names(name)), copy));
  }

  const warnings = only === undefined ? await passedOver(parts) : [];
  const data = { tools: namespaces.reduce((sum, { tools }) => sum + tools, 0), namespaces };
  const [first] = failed;
  if (!first) return { ok: true, data, ...(warnings.length > 0 && { warnings }) };
  const { code, message: _, next_step, namespace: __, ...details } = first;
  const message = failed.map((each) => `${each.namespace} keeps its old document: ${each.message}`).join("; ");
  return failure(code, message, next_step, {
    ...details,
    refreshed: namespaces,
    ...(warnings.length > 0 && { catalog_errors: warnings }),
  });
}

async function passedOver({ index }: Parts): Promise<string[]> {
  const broken = new Set(brokenAmong(await index.files()));
  const problems = (await index.problems()).filter(({ file }) => broken.has(file));
  return problems
    .slice(0, MOST_PROBLEMS_SHOWN)
    .map((problem) => `A broken file was not refreshed: ${formatProblem(problem)}`);
}

function changeOf(namespace: string, before: Set<string>, after: Set<string>, copy?: FreshCopy): Change {
  return {
    namespace,
    tools: after.size,
    added: [...after].filter((tool) => !before.has(tool)),
    removed: [...before].filter((tool) => !after.has(tool)),
    wrote: copy ? [copy.file] : [],
    problems: copy?.problems.slice(0, MOST_PROBLEMS_SHOWN) ?? [],
  };
}
