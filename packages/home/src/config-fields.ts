export { variableName } from "./settings/fields.ts";
