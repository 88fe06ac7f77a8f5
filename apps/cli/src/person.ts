import { type Context, questionText } from "@toolrail/gateway";
import type { AddOptions } from "@toolrail/home";
import { ask, hasPerson, requirePerson } from "@toolrail/terminal";

type Consent = Parameters<NonNullable<AddOptions["confirm"]>>[0];

/**
 * Returns the `confirm` callback for calls: `--yes`, a prompt, or none, which leaves the call to `toolrail approve`.
 */
export function confirmWith(yes: boolean | undefined): Context["confirm"] {
  return asking(yes, questionText);
}

/** Returns the callback with which `add` asks before it starts a program that a file names. */
export function consentWith(yes: boolean | undefined): AddOptions["confirm"] {
  const confirm = asking<Consent>(yes, ({ file, actions }) => [`Adding ${file} will:`, ...actions].join("\n  "));
  return confirm && (async (question) => (await confirm(question)) === true);
}

function asking<Question>(yes: boolean | undefined, textOf: (question: Question) => string) {
  if (yes) {
    requirePerson("--yes");
    return async () => true;
  }
  if (!hasPerson() || process.env.TOOLRAIL_LOOP_RUN) return undefined;
  return (question: Question) => ask(`${textOf(question)}\nGo ahead?`);
}
