import type { HttpBinding } from "@toolrail/schema-core";
import type { UndoRules } from "@toolrail/schema-core/undo";
import { deriveCreate, deriveUpdate } from "./derive.ts";
import { checkDeclaredDelete, planExistingSearch } from "./existing.ts";
import { assessDelete } from "./impact.ts";
import { previewRestore, runRestore } from "./restore.ts";

/** The undo rules that follow from REST conventions: paths, methods and status codes. */
export const restUndoRules: UndoRules<HttpBinding> = {
  derive: (context, guess, write) =>
    guess.kind === "create" ? deriveCreate(context, guess, write) : deriveUpdate(context, guess, write),
  planExistingSearch,
  checkDeclared: checkDeclaredDelete,
  assess: assessDelete,
  restore: { preview: previewRestore, run: runRestore },
};
