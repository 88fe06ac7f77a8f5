export { DATABASE_URL, type Environment, homeVariables } from "./settings/variables.ts";
