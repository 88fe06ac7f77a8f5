import { documentSource, loadSchemaFile, type Source } from "@toolrail/schema-core";

/** Raise this when the same file would give other tools than before, so that every index reads its files again. */
export const SOURCE_REVISION = "5";

/** Every kind of file that a catalog can hold. */
export const catalogSource: Source = documentSource(async (document) => {
  const { isOpenApi, loadOpenApi, openApiImporter } = await import("@toolrail/openapi-adapter");
  return isOpenApi(document.value) ? loadOpenApi(document) : loadSchemaFile(document, { openapi: openApiImporter });
});
