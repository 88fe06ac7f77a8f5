export { bundleOpenApi } from "./document/bundle.ts";
export { fetchedFrom, newlyMissingParts } from "./document/parts.ts";
export { isOpenApi } from "./document/version.ts";
export { inspectOpenApi, titleOf } from "./inspect.ts";
export { loadOpenApi, openApiImporter, openApiSource } from "./load.ts";
