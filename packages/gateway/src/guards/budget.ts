// The policy's `writes_per_hour`. Inverses do not count, so that a spent budget never blocks a rollback.

import { ToolrailError } from "@toolrail/error-shape";
import type { RequestContext } from "../pipeline/types.ts";
import { withActivity } from "./activity.ts";

const HOUR_SECONDS = 3600;

const findLimit = ({ policies }: RequestContext) =>
  Math.min(...policies.map(({ writes_per_hour = Number.POSITIVE_INFINITY }) => writes_per_hour));

/** Throws unless the budget has room for `count` writes, so that a batch is not begun only to be rolled back. */
export async function requireBudget(context: RequestContext, count: number): Promise<void> {
  const limit = findLimit(context);
  if (count === 0 || !Number.isFinite(limit)) return;
  if (count > limit) {
    const message = `It has ${count} writes, and the policy allows you ${limit} an hour. Nothing was sent`;
    throw new ToolrailError("CALL_DENIED", message, "Do less, or ask a person to raise writes_per_hour.");
  }
  const counted = await withActivity(context, (store) => store.writes(context.caller));
  const excess = counted.length + count - limit;
  if (excess > 0) throw overBudget(limit, counted[excess - 1]);
}

/** Takes one write from the budget, or throws. */
export async function spendBudget(context: RequestContext): Promise<void> {
  const [limit, { caller }] = [findLimit(context), context];
  if (!Number.isFinite(limit)) return;
  if (await withActivity(context, (store) => store.countWrite(caller, limit, HOUR_SECONDS))) return;
  throw overBudget(limit, (await withActivity(context, (store) => store.writes(caller))).at(-limit));
}

function overBudget(limit: number, seconds = 1): ToolrailError {
  const retry_after_seconds = Math.ceil(seconds);
  return new ToolrailError(
    "RATE_LIMITED",
    `This would pass your budget of ${limit} writes an hour, so it was not sent`,
    `Wait ${retry_after_seconds} seconds, or ask a person to raise writes_per_hour.`,
    { retry_after_seconds },
  );
}
