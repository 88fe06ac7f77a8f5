import { dirname } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import { type FlowMcpInspection, inspectFlowMcp } from "@toolrail/flowmcp-adapter";
import { isOpenApi, loadOpenApi, newlyMissingParts } from "@toolrail/openapi-adapter";
import { type Document, type Problem, readDocument, type Service, type Tool } from "@toolrail/schema-core";
import { invalidFile, resolvePath } from "@toolrail/schema-core/files";
import type { CatalogContext } from "./context.ts";
import { bundle, isUrl, readLocation, requireTools } from "./locate.ts";
import { errorsFirst } from "./problems.ts";
import type { StoredCopy } from "./stored-copy.ts";

/** New text for a stored copy, known to give tools. */
export type FreshCopy = { text: string; tools: Tool[]; problems: Problem[] };

/** Reads a catalog file's source again, if it has one, and writes nothing. */
export function freshCopies(
  context: CatalogContext,
): (file: string, stored: StoredCopy) => Promise<FreshCopy | undefined> {
  // Hundreds of namespaces can come from one folder.
  const inspected = new Map<string, FlowMcpInspection>();

  return async (file, { service, copy: stored, isOwn }) => {
    if (service.mcp) return (await import("./mcp-listing.ts")).freshListing(context, file, service);
    if (!service.refresh_from) return undefined;
    if (!isOwn) {
      const message = `${stored} is not a copy that add made, so refresh does not replace it`;
      throw new ToolrailError("NOT_IN_HOME", message, "Update that file yourself, or add the API again with --force.");
    }

    const { refresh_from: given } = service;
    const from = isUrl(given) ? given : resolvePath(given, dirname(file));
    if (!service.flowmcp) return freshOpenApi(context, from, stored, service);
    const inspection = inspected.get(from) ?? (await inspectFlowMcp(from));
    inspected.set(from, inspection);
    return freshFlowMcp(inspection, from, stored, service);
  };
}

async function freshOpenApi(
  context: CatalogContext,
  from: string,
  stored: string,
  service: Service,
): Promise<FreshCopy> {
  const access = { auth: service.refresh_auth, tls: service.tls };
  const fresh = await readLocation(context, from, access);
  if (!isOpenApi(fresh.value)) throw invalidFile({ file: fresh.file, message: "is not an OpenAPI document" });
  const { document, problems } = await bundle(context, fresh, access);
  if (problems.length > 0) await requireParts(document, stored);
  const loaded = await loadOpenApi(document, service);
  requireTools(loaded, fresh.file);
  return { text: JSON.stringify(document.value), tools: loaded.tools, problems: [...problems, ...loaded.problems] };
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

async function freshFlowMcp(
  { namespaces, problems }: FlowMcpInspection,
  from: string,
  stored: string,
  service: Service,
): Promise<FreshCopy> {
  const named = (name: string | undefined) => namespaces.find((each) => each.service.namespace === name);
  // It may have been added under another name than its schemas have.
  const found = named(service.namespace) ?? named((await inspectFlowMcp(stored)).namespaces[0]?.service.namespace);
  if (!found) {
    const broken = problems.find(({ severity }) => severity === "error");
    throw invalidFile(broken ?? { file: from, message: `has no FlowMCP schema for ${service.namespace}` });
  }
  const loaded = await found.load(stored, service);
  requireTools(loaded, from);
  return { text: found.copy, tools: loaded.tools, problems: errorsFirst([...problems, ...loaded.problems]) };
}
