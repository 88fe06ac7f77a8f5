export { type DownloadOptions, downloadModel } from "./download.ts";
export { loadModel } from "./model.ts";
