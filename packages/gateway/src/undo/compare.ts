import { isRecord, valueAt } from "@toolrail/error-shape";
import type { Inspection, Standing } from "@toolrail/idempotency";
import type { Args } from "@toolrail/schema-core";
import {
  diffFields,
  isDifferentObject,
  isEqual,
  isVersionField,
  ownContent,
  type UndoPlan,
  unwrapObject,
  withLinkIds,
} from "@toolrail/schema-core/undo";

const REMOVING =
  /^(terminating|deleting|destroying|removing|deprovisioning|(pending|scheduled|marked)[_ -]?(for[_ -]?)?delet(e|ion)|delet(e|ion)[_ -]?(in[_ -]?progress|pending|requested|scheduled))$/i;
const REMOVAL_MARK =
  /^(deletion_?(timestamp|(requested|scheduled)_?at)|(is_?)?deleting|(marked_?for|pending)_?delet\w+)$/i;
const STARTING = /^(provisioning|creating|starting|initiali[sz]ing|building|booting)$/i;
const STARTED = /^(active|ready|running|available|provisioned|online|healthy)$/i;

/** Compares an object as it reads now with how its write left it. `seen` is undefined if it was not found. */
export async function compareWithPlan(stored: UndoPlan, seen: unknown, inspection: Inspection): Promise<Standing> {
  const plan = { ...stored, left: withLinkIds(stored.left, stored.links) };
  const now = withLinkIds(seen, stored.links);
  const isGone = now === undefined || isDifferentObject(plan.left, now);
  if (!plan.watched) return isGone ? { state: "missing" } : compareObject(plan, now, inspection);
  if (!isGone) return compareFields(plan, now, inspection);
  // The updated object is gone, so somebody else has deleted it.
  return inspection.purpose === "replay" || plan.is_loose
    ? { state: "missing" }
    : { state: "changed", changes: { "(deleted)": true } };
}

async function compareObject(plan: UndoPlan, now: unknown, { purpose, undoneSince }: Inspection): Promise<Standing> {
  const { left, read, is_loose } = plan;
  if (showsRemovalUnderWay(left, now)) return { state: "reverting" };
  const then = ownContent(left);
  const differences = Object.entries(diffFields(then, ownContent(now)));
  // A new object that has finished starting was changed by the server, and by no person.
  const hasStarted = ([field, value]: [string, unknown]) =>
    /(status|state|phase)$/i.test(field) && STARTING.test(String(then[field])) && STARTED.test(String(value));
  const all = differences.filter((difference) => !hasStarted(difference));
  // Writing to an object and undoing that leaves it as it was, but for its modification time.
  const wasTouchedByUndoneWrite = async () =>
    (await undoneSince()).some(({ args }) => mentions(args, read?.args ?? {}));
  const ignoresVersion =
    all.some(([field]) => isVersionField(field)) &&
    (purpose !== "before_undo" || differences.some(hasStarted) || (await wasTouchedByUndoneWrite()));
  const changes = Object.fromEntries(all.filter(([field]) => !(ignoresVersion && isVersionField(field))));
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

function compareFields({ left, watched = [], is_loose }: UndoPlan, now: unknown, { purpose }: Inspection): Standing {
  const moved = watched.filter(({ path }) => !isEqual(valueAt(left, path), valueAt(now, path)));
  // A list or a map that was null may read as empty once it has been emptied again.
  const isRestored = (was: unknown, value: unknown) =>
    isEqual(was, value) || (was == null && (isEqual(value, []) || isEqual(value, {})));
  const isAsBefore = watched.every(({ path, was }) => isRestored(was, valueAt(now, path)));
  if (purpose === "after_undo" && (isAsBefore || (is_loose && moved.length > 0))) return { state: "reverted" };
  if (moved.length === 0) return { state: "intact" };
  const changes = Object.fromEntries(moved.map(({ path }) => [path.join("."), valueAt(now, path) ?? null]));
  return { state: isAsBefore ? "reverted" : "changed", changes };
}

/** Whether changes show that an object has been deleted though it can still be read, or with `orCancelled`, cancelled. */
function showsRemoval(changes: Record<string, unknown>, orCancelled: boolean): boolean {
  const status = orCancelled ? /^(deleted|removed|cancell?ed|void(ed)?)$/i : /^(deleted|removed)$/i;
  return Object.entries(changes).some(([field, value]) =>
    /^(status|state)$/i.test(field)
      ? status.test(String(value))
      : /^(is_?)?deleted(_?at)?$/i.test(field) && Boolean(value),
  );
}

/** Whether an object says that its deletion has begun, and did not say so when it was `left`. */
function showsRemovalUnderWay(left: unknown, now: unknown): boolean {
  const shows = (data: unknown) => {
    const parts = [data, unwrapObject(data).object].flatMap((part) =>
      isRecord(part) ? [part, part.status, part.metadata] : [],
    );
    const fields = parts.filter(isRecord).flatMap((part) => Object.entries(part));
    return fields.some(([field, value]) =>
      /(status|state|phase)$/i.test(field)
        ? typeof value === "string" && REMOVING.test(value)
        : REMOVAL_MARK.test(field) && Boolean(value),
    );
  };
  return shows(now) && !shows(left);
}
