export type { Added } from "./catalog/add.ts";
export type { AddOptions } from "./catalog/add-options.ts";
export type { Checked } from "./catalog/check.ts";
export type { Refreshed } from "./catalog/refresh.ts";
export type { Removed } from "./catalog/remove.ts";
export type { Finding } from "./doctor.ts";
export { type Home, type HomeOptions, openHome } from "./open-home.ts";
export type { HomePaths } from "./paths.ts";
