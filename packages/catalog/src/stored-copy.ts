import { dirname } from "node:path";
import { isOpenApi } from "@toolrail/openapi-adapter";
import { readDocument, type Service, type Tool } from "@toolrail/schema-core";
import { readSchemaFile } from "@toolrail/schema-core/files";
import type { CatalogContext } from "./context.ts";
import { documentOf } from "./files.ts";
import { importers } from "./source.ts";

/** The document or listing that a schema file takes its tools from. */
export type StoredCopy = {
  service: Service;
  copy: string;
  /** Whether `add` made it, so that `refresh` may replace it. */
  isOwn: boolean;
  /** Its tools before any hold or curation, or nothing if the server has never been listed. It asks no server. */
  tools(): Promise<Tool[] | undefined>;
};

/** Gives nothing for a bare document, nor for a schema file that only declares tools. */
export async function storedCopyOf(context: CatalogContext, file: string): Promise<StoredCopy | undefined> {
  const document = await readDocument(file);
  // A program's functions are described in files of another kind.
  if (isOpenApi(document.value) || file.startsWith(context.paths.cache)) return undefined;
  const service = await readSchemaFile(document);
  const copy = service.mcp ? documentOf(context.paths, service.namespace) : (service.openapi ?? service.flowmcp);
  if (!copy) return undefined;
  const tools = async () => {
    if (service.mcp) return (await import("./mcp-listing.ts")).lastListedTools(context, file, service);
    return (await importers[service.flowmcp ? "flowmcp" : "openapi"]?.(copy, service))?.tools;
  };
  return { service, copy, isOwn: dirname(copy) === context.paths.documents, tools };
}
