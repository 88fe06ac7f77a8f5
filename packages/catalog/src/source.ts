import { dirname } from "node:path";
import { documentSource, type Importer, type Importers, loadSchemaFile, type Source } from "@toolrail/schema-core";
import { documentOf } from "./files.ts";
import type { Reaching } from "./mcp-listing.ts";

/** Raise this when the same file would give other tools than before, so that every index reads its files again. */
export const SOURCE_REVISION = "17";

/** The warning for a file whose server has not been started. */
export const NOT_ASKED = "names an MCP server, which is started only once this file is added by its own name";

/** For the keys of a schema file that take tools from elsewhere. Each adapter is loaded when a file needs it. */
export const importers: Importers = {
  openapi: async (...given) => (await import("@toolrail/openapi-adapter")).openApiImporter(...given),
  flowmcp: async (...given) => (await import("@toolrail/flowmcp-adapter")).flowMcpImporter(...given),
  // Looking at a file or a folder must not run what it names.
  mcp: async (file) => ({ tools: [], files: [], problems: [{ severity: "warning", file, message: NOT_ASKED }] }),
};

/** Every kind of file that a catalog can hold, for files outside the home's own. */
export const catalogSource = sourceWith(importers);

/** The same for the home's catalog, whose MCP servers may be asked for their tools, and where a change may be held. */
export function homeSource(context: Reaching): Source {
  const holding =
    (importer: Importer): Importer =>
    async (file, service) => {
      const loaded = await importer(file, service);
      const copy = service.mcp ? documentOf(context.paths, service.namespace) : file;
      if (dirname(copy) !== context.paths.documents) return loaded;
      return (await import("./holds/accepted.ts")).withHolds(loaded, copy, service.namespace);
    };
  const mcp: Importer = async (...given) => (await import("./mcp-listing.ts")).importMcp(context, ...given);
  const all = Object.entries({ ...importers, mcp });
  return sourceWith(Object.fromEntries(all.map(([key, importer]) => [key, holding(importer)])));
}

function sourceWith(known: Importers): Source {
  return documentSource(async (document) => {
    const { isOpenApi, loadOpenApi } = await import("@toolrail/openapi-adapter");
    return isOpenApi(document.value) ? loadOpenApi(document) : loadSchemaFile(document, known);
  });
}
