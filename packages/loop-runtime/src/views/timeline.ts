import type { LoopEvent } from "../rules/events.ts";
import type { Run } from "../rules/loop.ts";
import { describeEvent } from "./describe.ts";

const MAX_MOMENTS = 500;

/** One entry of a run's timeline. `position` is the event's index in the history. */
export type Moment = { position: number; at: number; lines: string[] };

/** Builds a run's timeline from its latest 500 events that have a description. */
export function momentsOf(events: readonly LoopEvent[], run: Run): Moment[] {
  return events
    .map((event, position) => ({ position, at: event.at, lines: describeEvent(event, run) }))
    .filter(({ lines }) => lines.length > 0)
    .slice(-MAX_MOMENTS);
}
