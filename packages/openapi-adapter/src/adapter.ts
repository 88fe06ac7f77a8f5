import type { Adapter } from "@toolrail/schema-core";
import { fetchedFrom } from "./document/parts.ts";
import { isOpenApi } from "./document/version.ts";

/**
 * The adapter for a schema file's `openapi` key. It loads the rest of this package only when a file needs it.
 *
 * @example
 * const { tools } = await loadSchemaFile(await readDocument("shop.yaml"), [openApiAdapter]);
 */
export const openApiAdapter: Adapter = {
  key: "openapi",
  title: "an OpenAPI document",
  importer: async (file, service) => (await import("./load.ts")).openApiImporter(file, service),
  async detect(input, host) {
    if (input.kind !== "document" || !isOpenApi(input.document.value)) return undefined;
    return { proposals: [await (await import("./add.ts")).proposeOpenApi(input, host)] };
  },
  refresh: async (request, host) => (await import("./add.ts")).refreshOpenApi(request, host),
  standalone: { matches: isOpenApi, load: async (document) => (await import("./load.ts")).loadOpenApi(document) },
  fetchedFrom,
};
