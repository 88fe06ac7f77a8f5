export { connectModel } from "./model/connect.ts";
export type { Model, ModelRequest, ModelSettings, Part, Reply, Retry } from "./model/types.ts";
export type { Usage } from "./model/usage.ts";
