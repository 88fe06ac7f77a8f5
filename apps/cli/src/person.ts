import { type Context, questionText } from "@toolrail/gateway";
import { ask, hasPerson, requirePerson } from "@toolrail/terminal";

/** How a call is confirmed here: by `--yes`, at a prompt, or later with `toolrail approve`. */
export function confirmWith(yes: boolean | undefined): Context["confirm"] {
  if (yes) {
    requirePerson("--yes");
    return async () => true;
  }
  return hasPerson() && !process.env.TOOLRAIL_LOOP_RUN
    ? (question) => ask(`${questionText(question)}\nGo ahead?`)
    : undefined;
}
