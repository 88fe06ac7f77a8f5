import { valueAt } from "@toolrail/error-shape";
import type { Inspection, Standing } from "@toolrail/idempotency";
import type { Args } from "@toolrail/schema-core";
import { withBareLinks } from "./links.ts";
import { contentOf, differences, isAnother, isSame, isStamp, showsRemoval, showsRemovalUnderWay } from "./objects.ts";
import type { Plan } from "./plan.ts";

/** How a write's object stands, given what a read shows now; `seen` is undefined if it was not found. */
export async function standingOf(stored: Plan, seen: unknown, inspection: Inspection): Promise<Standing> {
  const plan = { ...stored, left: withBareLinks(stored.left, stored.links) };
  const now = withBareLinks(seen, stored.links);
  const isGone = now === undefined || isAnother(plan.left, now);
  if (!plan.watched) return isGone ? { state: "missing" } : ofWholeObject(plan, now, inspection);
  if (!isGone) return ofFields(plan, now, inspection);
  // There is nothing left to set back, and that is somebody else's doing.
  return inspection.purpose === "replay" || plan.is_loose
    ? { state: "missing" }
    : { state: "changed", changes: { "(deleted)": true } };
}

async function ofWholeObject(plan: Plan, now: unknown, { purpose, undoneSince }: Inspection): Promise<Standing> {
  const { left, read, is_loose } = plan;
  if (showsRemovalUnderWay(left, now)) return { state: "reverting" };
  const all = Object.entries(differences(contentOf(left), contentOf(now)));
  // Writing to an object and undoing that leaves it as it was, but for its modification time.
  const isRewound = async () => (await undoneSince()).some(({ args }) => mentions(args, read?.args ?? {}));
  const ignoresStamps = all.some(([field]) => isStamp(field)) && (purpose !== "before_undo" || (await isRewound()));
  const changes = Object.fromEntries(all.filter(([field]) => !(ignoresStamps && isStamp(field))));
  if (Object.keys(changes).length === 0) return { state: "intact" };
  const isUndone = showsRemoval(changes, purpose !== "before_undo") || (purpose === "after_undo" && is_loose);
  return { state: isUndone ? "reverted" : "changed", changes };
}

/** Whether a write's arguments name the object at `address`: they hold its last part, and contradict no other. */
function mentions(args: unknown, address: Args): boolean {
  const parents = Object.entries(address);
  const [, id] = parents.pop() ?? [];
  const holdsId = (value: unknown): boolean =>
    typeof value === "object" ? Object.values(value ?? {}).some(holdsId) : String(value) === String(id);
  return holdsId(args) && parents.every(([name, part]) => String(valueAt(args, [name]) ?? part) === String(part));
}

function ofFields({ left, watched = [], is_loose }: Plan, now: unknown, { purpose }: Inspection): Standing {
  const moved = watched.filter(({ path }) => !isSame(valueAt(left, path), valueAt(now, path)));
  const isAsBefore = watched.every(({ path, was }) => isSame(was, valueAt(now, path)));
  if (purpose === "after_undo" && (isAsBefore || (is_loose && moved.length > 0))) return { state: "reverted" };
  if (moved.length === 0) return { state: "intact" };
  const changes = Object.fromEntries(moved.map(({ path }) => [path.join("."), valueAt(now, path) ?? null]));
  return { state: isAsBefore ? "reverted" : "changed", changes };
}
