import { valueAt } from "@toolrail/error-shape";
import type { Inspection, Standing } from "@toolrail/idempotency";
import { contentOf, differences, isAnother, isSame, isStamp, showsRemoval } from "./objects.ts";
import type { Plan } from "./plan.ts";

/** How a write's object stands, given what a read shows now; `now` is undefined if it is gone. */
export function standingOf(plan: Plan, now: unknown, inspection: Inspection): Standing {
  const isGone = now === undefined || isAnother(plan.left, now);
  if (!plan.watched) return isGone ? { state: "reverted" } : ofWholeObject(plan, now, inspection);
  if (!isGone) return ofFields(plan, now, inspection);
  // There is nothing left to set back, and that is somebody else's doing.
  return inspection.purpose === "replay" || plan.is_loose
    ? { state: "reverted" }
    : { state: "changed", changes: { "(deleted)": true } };
}

function ofWholeObject({ left, is_loose }: Plan, now: unknown, { purpose, is_rewound }: Inspection): Standing {
  const all = Object.entries(differences(contentOf(left), contentOf(now)));
  const ignoresStamps = is_rewound || purpose === "after_undo";
  const changes = Object.fromEntries(all.filter(([field]) => !(ignoresStamps && isStamp(field))));
  if (Object.keys(changes).length === 0) return { state: "intact" };
  const isUndone = showsRemoval(changes, purpose !== "before_undo") || (purpose === "after_undo" && is_loose);
  return { state: isUndone ? "reverted" : "changed", changes };
}

function ofFields({ left, watched = [], is_loose }: Plan, now: unknown, { purpose }: Inspection): Standing {
  const moved = watched.filter(({ path }) => !isSame(valueAt(left, path), valueAt(now, path)));
  const isAsBefore = watched.every(({ path, was }) => isSame(was, valueAt(now, path)));
  if (purpose === "after_undo" && (isAsBefore || (is_loose && moved.length > 0))) return { state: "reverted" };
  if (moved.length === 0) return { state: "intact" };
  const changes = Object.fromEntries(moved.map(({ path }) => [path.join("."), valueAt(now, path) ?? null]));
  return { state: isAsBefore ? "reverted" : "changed", changes };
}
