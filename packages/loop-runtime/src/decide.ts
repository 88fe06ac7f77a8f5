// Nothing reachable from this entry imports Node or reads a clock, so a durable workflow can run it.
export { advance, stateOf } from "./rules/advance.ts";
export type { Fact, Heartbeat, LoopEvent, Snapshot, Step, Usage } from "./rules/events.ts";
export { isTooNew, type Run } from "./rules/loop.ts";
export { decide, nextStep, spends } from "./rules/next-step.ts";
export type { RunState } from "./rules/state.ts";
export { describeCost, fixAndResume } from "./rules/text.ts";
