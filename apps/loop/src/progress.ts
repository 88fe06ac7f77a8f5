import { describeEvent, type LoopEvent, type Run } from "@toolrail/loop-runtime";
import { clean } from "@toolrail/terminal";

const { stderr } = process;
const CLEAR_LINE = "\r\u001B[K";
const REDRAW_MILLISECONDS = 50;

let drawn = 0;

export function say(line: string): void {
  stderr.write(`${stderr.isTTY ? CLEAR_LINE : ""}${clean(line)}\n`);
}

/**
 * Prints each event on a new line. On a terminal, it also shows the agent's current activity on a line that is redrawn.
 */
export const liveProgress = {
  onEvent(event: LoopEvent, run: Run): void {
    for (const line of describeEvent(event, run)) say(line);
  },
  onActivity(activity: string): void {
    if (!stderr.isTTY || Date.now() - drawn < REDRAW_MILLISECONDS) return;
    drawn = Date.now();
    stderr.write(`${CLEAR_LINE}  ${clean(activity.replace(/\s+/g, " ")).slice(0, (stderr.columns || 80) - 4)}`);
  },
};
