export { type AuthorizedFetchOptions, authorizedFetch } from "./authorized-fetch.ts";
export { createHttpExecutor, type HttpExecutor } from "./executor.ts";
export { type FetchedDocument, fetchDocument } from "./fetch-document.ts";
export { proxiedFetch } from "./proxied-fetch.ts";
