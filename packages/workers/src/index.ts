export { isShared, noteCaller, shareProcess } from "./callers.ts";
export { createMemoryShares, type Holder, type Lease, type MemoryLimits, type MemoryShares } from "./memory.ts";
export { createSlots, type SlotLimits, type Slots } from "./slots.ts";
export { takeTurn } from "./turns.ts";
