export { endFamily, type Guard, guardFamily } from "./guard.ts";
export type { Family } from "./tree.ts";
