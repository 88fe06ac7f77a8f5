// For an executor that derives undo: the interface, the stored plan, and functions that compare objects.
export * from "../undo/links.ts";
export * from "../undo/objects.ts";
export type * from "../undo/plan.ts";
export type * from "../undo/rules.ts";
export * from "../undo/templates.ts";
