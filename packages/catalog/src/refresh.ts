import { failure, type ToolError, toFailure } from "@toolrail/error-shape";
import { type Result, requireNamespace } from "@toolrail/gateway";
import type { Problem, Tool } from "@toolrail/schema-core";
import { formatProblem, writeWhole } from "@toolrail/schema-core/files";
import { brokenAmong } from "./belongings.ts";
import { unlessCancelled } from "./cancel.ts";
import type { CatalogContext } from "./context.ts";
import { type Difference, differences } from "./differences.ts";
import { type FreshCopy, freshCopies } from "./fresh-copy.ts";
import { holdChanges } from "./holds/accepted.ts";
import { type HeldChange, waitingIn } from "./holds/held.ts";
import { MAX_PROBLEMS_SHOWN } from "./problems.ts";
import { type StoredCopy, storedCopyOf } from "./stored-copy.ts";

/** For each tool. A change to a shared schema shows in every tool that uses it. */
const MAX_DIFFERENCES = 20;

type Change = {
  namespace: string;
  tools: number;
  added: string[];
  removed: string[];
  /** What has taken effect in the tools that stay. `more` counts the differences that are left out. */
  changed: { tool: string; changes: Difference[]; more?: number }[];
  /** All that waits for a person, from earlier refreshes too. */
  held: HeldChange[];
  wrote: string[];
  problems: Problem[];
};

/** What `refresh` did. A namespace with no `refresh_from` is read from its own files, and nothing is written. */
export type Refreshed = { tools: number; namespaces: Change[] };

/** Reads the source of one namespace again, or of every namespace. One that fails keeps its old tools. */
export async function refresh(
  context: CatalogContext,
  only?: string,
  signal?: AbortSignal,
): Promise<Result<Refreshed>> {
  const targets = only === undefined ? await context.index.namespaces() : [await requireNamespace(context.index, only)];
  const namespaces: Change[] = [];
  const failed: (ToolError & { namespace: string })[] = [];
  const freshCopyOf = freshCopies(context);
  for (const { name, file } of targets) {
    const listTools = () => context.index.list({ namespace: name, limit: Number.MAX_SAFE_INTEGER });
    const before = await listTools();
    let written: Pick<Change, "wrote" | "problems"> = { wrote: [], problems: [] };
    try {
      const stored = await storedCopyOf(context, file);
      const fresh = await unlessCancelled(signal, async () => stored && freshCopyOf(file, stored));
      if (stored && fresh) {
        await replaceCopy(stored, fresh, before);
        written = { wrote: [stored.copy], problems: fresh.problems.slice(0, MAX_PROBLEMS_SHOWN) };
      }
    } catch (error) {
      failed.push({ ...toFailure(error).error, namespace: name });
      if (signal?.aborted) break;
      continue;
    }
    const held = (await waitingIn(context, file)).map(({ change }) => change);
    namespaces.push({ namespace: name, ...compare(before, await listTools()), held, ...written });
  }

  const warnings = only === undefined ? await passedOver(context) : [];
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

async function passedOver({ index }: CatalogContext): Promise<string[]> {
  const broken = new Set(brokenAmong(await index.files()));
  const problems = (await index.problems()).filter(({ file }) => broken.has(file));
  return problems
    .slice(0, MAX_PROBLEMS_SHOWN)
    .map((problem) => `A broken file was not refreshed: ${formatProblem(problem)}`);
}

/** Only the stored copy changes. The schema file, with its origins and variables, is never written. */
async function replaceCopy(stored: StoredCopy, fresh: FreshCopy, curated: Tool[]): Promise<void> {
  const before = await stored.tools();
  if (before) await holdChanges(stored.copy, before, fresh.tools, curated);
  writeWhole(stored.copy, fresh.text);
}

function compare(before: Tool[], after: Tool[]): Pick<Change, "tools" | "added" | "removed" | "changed"> {
  const old = new Map(before.map((tool) => [tool.name, tool]));
  const names = new Set(after.map(({ name }) => name));
  const changed = after.flatMap((tool) => {
    const changes = old.has(tool.name) ? differences(old.get(tool.name), tool) : [];
    if (changes.length === 0) return [];
    const more = changes.length - MAX_DIFFERENCES;
    return { tool: tool.name, changes: changes.slice(0, MAX_DIFFERENCES), ...(more > 0 && { more }) };
  });
  return {
    tools: after.length,
    added: [...names].filter((name) => !old.has(name)),
    removed: [...old.keys()].filter((name) => !names.has(name)),
    changed,
  };
}
