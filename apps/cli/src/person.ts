import { ToolrailError } from "@toolrail/error-shape";
import { type Context, questionText } from "@toolrail/gateway";
import { ask, hasPerson } from "@toolrail/terminal";

/** Refuses what only a person may do, when a loop's agent is the one asking. */
export function requirePerson(action: string): void {
  if (!process.env.TOOLRAIL_LOOP_RUN) return;
  throw new ToolrailError(
    "PERSON_ONLY",
    `${action} is for a person, and this is a loop's agent`,
    "Say what needs approving, and stop there.",
  );
}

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
