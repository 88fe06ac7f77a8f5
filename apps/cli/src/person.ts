import type { Context } from "@toolrail/gateway";
import { ask, hasPerson } from "@toolrail/terminal";

/** How a destructive call is confirmed here: by `--yes`, at a prompt, or not at all. */
export function confirmWith(yes: boolean | undefined): Context["confirm"] {
  if (yes) return async () => true;
  return hasPerson() ? ({ tool, args }) => ask(`Run ${tool} with ${JSON.stringify(args)}?`) : undefined;
}
