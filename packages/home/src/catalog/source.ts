import { documentSource, type Importers, loadSchemaFile, type Source } from "@toolrail/schema-core";

/** Raise this when the same file would give other tools than before, so that every index reads its files again. */
export const SOURCE_REVISION = "9";

/** For the keys of a schema file that take tools from elsewhere. Each adapter is loaded when a file needs it. */
export const importers: Importers = {
  openapi: async (...given) => (await import("@toolrail/openapi-adapter")).openApiImporter(...given),
  flowmcp: async (...given) => (await import("@toolrail/flowmcp-adapter")).flowMcpImporter(...given),
};

/** Every kind of file that a catalog can hold. */
export const catalogSource: Source = documentSource(async (document) => {
  const { isOpenApi, loadOpenApi } = await import("@toolrail/openapi-adapter");
  return isOpenApi(document.value) ? loadOpenApi(document) : loadSchemaFile(document, importers);
});
