export { isShared, noteCaller, shareProcess } from "./callers.ts";
export { gather } from "./gather.ts";
export { createMemoryShares, type Holder, type Lease, type MemoryLimits, type MemoryShares } from "./memory.ts";
export { createSlots, type Job, type SlotLimits, type Slots } from "./slots.ts";
export { continueInTurn, takeTurn, yieldIfBusy } from "./turns.ts";
