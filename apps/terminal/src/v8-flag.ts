import type { EventEmitter } from "node:events";
import { setFlagsFromString } from "node:v8";

const flags = new Set<string>();

/**
 * Sets one of V8's flags, once. Call it as late as possible: a code cache is valid for one set of flags, so Node's own modules
 * have none afterwards, and the app's launcher must save its cache first.
 */
export function setV8Flag(flag: string): void {
  if (flags.has(flag)) return;
  flags.add(flag);
  (process as EventEmitter).emit("toolrail:beforeV8Flag");
  setFlagsFromString(flag);
}
