export { type AuthorizedFetchOptions, authorizedFetch } from "./authorized-fetch.ts";
export { createHttpExecutor, type HttpExecutor, type HttpExecutorOptions } from "./executor.ts";
export { type FetchDocumentOptions, type FetchedDocument, fetchDocument } from "./fetch-document.ts";
export type { RequestPreview } from "./preview.ts";
export { proxiedFetch } from "./proxied-fetch.ts";
