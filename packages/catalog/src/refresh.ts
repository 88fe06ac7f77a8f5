import { dirname } from "node:path";
import { failure, type ToolError, ToolrailError, toFailure } from "@toolrail/error-shape";
import { type Result, requireNamespace } from "@toolrail/gateway";
import type { AdapterHost, FreshCopy, Problem, Tool } from "@toolrail/schema-core";
import { formatProblem, isUrl, requireTools, resolvePath } from "@toolrail/schema-core/files";
import { unlessCancelled } from "./cancel.ts";
import type { CatalogContext } from "./context.ts";
import { type Difference, differences } from "./differences.ts";
import { replaceCopy } from "./holds/accepted.ts";
import { findWaitingIn, type HeldChange } from "./holds/held.ts";
import { createHost, withoutQuery } from "./host.ts";
import { brokenFiles } from "./owned-files.ts";
import { errorsFirst, MAX_PROBLEMS_SHOWN } from "./problems.ts";
import { findStoredCopy, type StoredCopy } from "./stored-copy.ts";

/** The limit for each tool, since a change to a shared schema shows in every tool that uses it. */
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

/**
 * Reads the source of one namespace again, or of every namespace. One that fails keeps its old tools.
 *
 * @example
 * const result = await refresh(context, "shop");
 */
export async function refresh(
  context: CatalogContext,
  only?: string,
  signal?: AbortSignal,
): Promise<Result<Refreshed>> {
  const targets = only === undefined ? await context.index.namespaces() : [await requireNamespace(context.index, only)];
  const namespaces: Change[] = [];
  const failed: (ToolError & { namespace: string })[] = [];
  const skipped: string[] = [];
  const host = createHost(context);
  for (const { name, file } of targets) {
    const listTools = () => context.index.list({ namespace: name, limit: Number.MAX_SAFE_INTEGER });
    const before = await listTools();
    let written: Pick<Change, "wrote" | "problems"> = { wrote: [], problems: [] };
    try {
      const stored = await findStoredCopy(context, file);
      if (stored && !stored.adapter.refresh && (stored.isOwn || stored.service.refresh_from)) {
        const message = `The ${stored.adapter.key} adapter cannot read its source again`;
        if (only) throw new ToolrailError("INVALID_ARGUMENT", message, "Add the source again with --force.");
        // One source that can never be refreshed must not make every refresh of the whole catalog fail.
        skipped.push(`${name} was not refreshed. ${message}`);
        continue;
      }
      const fresh = await unlessCancelled(signal, async () => stored && readAgain(file, stored, host));
      if (stored && fresh) {
        // Only the stored copy changes. The schema file, with its origins and variables, is never written.
        const { copy, loaded, problems = [] } = fresh;
        const tools = { before: await stored.tools(), after: loaded.tools, curated: before };
        await replaceCopy(stored.path, copy, { ...tools, isLive: stored.adapter.live !== undefined });
        const shown = errorsFirst([...problems, ...loaded.problems]).slice(0, MAX_PROBLEMS_SHOWN);
        written = { wrote: [stored.path], problems: shown };
      }
    } catch (error) {
      failed.push({ ...toFailure(error).error, namespace: name });
      if (signal?.aborted) break;
      continue;
    }
    const held = (await findWaitingIn(context, file)).map(({ change }) => change);
    namespaces.push({ namespace: name, ...compare(before, await listTools()), held, ...written });
  }

  const warnings = only === undefined ? [...skipped, ...(await describeBrokenFiles(context))] : [];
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

async function describeBrokenFiles({ index }: CatalogContext): Promise<string[]> {
  const broken = new Set(brokenFiles(await index.files()));
  const problems = (await index.problems()).filter(({ file }) => broken.has(file));
  return problems
    .slice(0, MAX_PROBLEMS_SHOWN)
    .map((problem) => `A broken file was not refreshed: ${formatProblem(problem)}`);
}

/** Reads the source of a catalog file again, if it has one, and writes nothing. Throws if it gives no tools. */
async function readAgain(file: string, stored: StoredCopy, host: AdapterHost): Promise<FreshCopy | undefined> {
  const { adapter, service, path, isOwn } = stored;
  const source = adapter.live ? file : service.refresh_from;
  if (!source || !adapter.refresh) return undefined;
  if (!isOwn) {
    const message = `${path} is not a copy that add made, so refresh does not replace it`;
    throw new ToolrailError("NOT_IN_HOME", message, "Update that file yourself, or add the API again with --force.");
  }
  const from = isUrl(source) ? source : resolvePath(source, dirname(file));
  const fresh = await adapter.refresh({ from, copyPath: path, service }, host);
  requireTools(fresh.loaded, withoutQuery(from));
  return fresh;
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
