import { dirname } from "node:path";
import { failure, type ToolError, ToolrailError, toFailure } from "@toolrail/error-shape";
import { type Result, requireNamespace } from "@toolrail/gateway";
import { isOpenApi, loadOpenApi, newlyMissingParts } from "@toolrail/openapi-adapter";
import {
  type Document,
  formatProblem,
  invalidFile,
  type Namespace,
  type Problem,
  readDocument,
  readSchemaFile,
  resolvePath,
} from "@toolrail/schema-core";
import type { Parts } from "../parts.ts";
import { brokenAmong } from "./belongings.ts";
import { writePrivate } from "./files.ts";
import { type FlowMcpReader, flowMcpReader, freshCopy } from "./flowmcp.ts";
import { bundle, isUrl, readLocation, requireTools } from "./locate.ts";

const MOST_PROBLEMS_SHOWN = 20;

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

export async function refresh(parts: Parts, only: string | undefined): Promise<Result<Refreshed>> {
  const targets = only === undefined ? await parts.index.namespaces() : [await requireNamespace(parts.index, only)];
  const namespaces: Change[] = [];
  const failed: (ToolError & { namespace: string })[] = [];
  const readFlowMcp = flowMcpReader();
  for (const target of targets) {
    try {
      namespaces.push(await refreshOne(parts, target, readFlowMcp));
    } catch (error) {
      failed.push({ ...toFailure(error).error, namespace: target.name });
    }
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

async function refreshOne(parts: Parts, { name, file }: Namespace, readFlowMcp: FlowMcpReader): Promise<Change> {
  const before = new Set(await parts.index.names(name));
  const { wrote, problems } = await replaceDocument(parts, file, readFlowMcp);
  const after = new Set(await parts.index.names(name));
  return {
    namespace: name,
    tools: after.size,
    added: [...after].filter((tool) => !before.has(tool)),
    removed: [...before].filter((tool) => !after.has(tool)),
    wrote,
    problems: problems.slice(0, MOST_PROBLEMS_SHOWN),
  };
}

/** Only the stored document changes. The schema file, with its origins and variables, is never written. */
async function replaceDocument(
  parts: Parts,
  file: string,
  readFlowMcp: FlowMcpReader,
): Promise<Pick<Change, "wrote" | "problems">> {
  const own = await readDocument(file);
  const service = isOpenApi(own.value) ? undefined : await readSchemaFile(own);
  if (service?.mcp) return (await import("./mcp/stored.ts")).refreshMcp(parts, file, service);
  const stored = service?.openapi ?? service?.flowmcp;
  if (!stored || !service?.refresh_from) return { wrote: [], problems: [] };
  if (dirname(stored) !== parts.paths.documents) {
    const message = `${stored} is not a copy that add made, so refresh does not replace it`;
    throw new ToolrailError("NOT_IN_HOME", message, "Update that file yourself, or add the API again with --force.");
  }

  const { refresh_from: from, refresh_auth: auth, tls } = service;
  if (service.flowmcp) {
    const folder = resolvePath(from, dirname(file));
    const { text, problems } = await freshCopy(await readFlowMcp(folder), folder, stored, service);
    writePrivate(stored, text);
    return { wrote: [stored], problems };
  }
  const fresh = await readLocation(parts, isUrl(from) ? from : resolvePath(from, dirname(file)), { auth, tls });
  if (!isOpenApi(fresh.value)) throw invalidFile({ file: fresh.file, message: "is not an OpenAPI document" });
  const { document, problems } = await bundle(parts, fresh, { auth, tls });
  if (problems.length > 0) await requireParts(document, stored);
  const loaded = await loadOpenApi(document, service);
  requireTools(loaded, fresh.file);
  writePrivate(stored, JSON.stringify(document.value));
  return { wrote: [stored], problems: [...problems, ...loaded.problems] };
}

/** Refuses a split document that lacks a part, unless the stored copy lacks it too or is no use either. */
async function requireParts(fresh: Document, storedFile: string): Promise<void> {
  const stored = await readDocument(storedFile).catch(() => undefined);
  const [first, ...others] = stored ? newlyMissingParts(fresh.value, stored.value) : [];
  if (!first) return;
  throw new ToolrailError(
    isUrl(fresh.file) ? "UPSTREAM_ERROR" : "INVALID_FILE",
    first + (others.length > 0 ? ` (and ${others.length} more)` : ""),
    "Refresh again once that part is back. To do without it, add the API again with --force.",
  );
}
