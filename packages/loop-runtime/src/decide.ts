// Nothing reachable from this entry imports Node or reads a clock, so a durable workflow can run it.
export { advance, stateOf } from "./rules/advance.ts";
export type * from "./rules/events.ts";
export type * from "./rules/loop.ts";
export { decide, nextStep, spends } from "./rules/next-step.ts";
export type { Meter, RunState } from "./rules/state.ts";
