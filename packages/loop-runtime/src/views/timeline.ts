import type { LoopEvent } from "../rules/events.ts";
import type { Run } from "../rules/loop.ts";
import { describeEvent } from "./describe.ts";

const MAX_MOMENTS = 500;

/** One event for a person. `position` is its place in the run's history. */
export type Moment = { position: number; at: number; lines: string[] };

/** The latest of a run's events that have something to say. */
export function momentsOf(events: readonly LoopEvent[], run: Run): Moment[] {
  return events
    .map((event, position) => ({ position, at: event.at, lines: describeEvent(event, run) }))
    .filter(({ lines }) => lines.length > 0)
    .slice(-MAX_MOMENTS);
}
