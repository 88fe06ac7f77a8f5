export { keyVariable } from "./settings/models-format.ts";
