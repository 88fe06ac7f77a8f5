import { ToolrailError } from "@toolrail/error-shape";
import { clean } from "./text.ts";

/** Refuses what only a person may do, when a loop's agent is the one asking. */
export function requirePerson(action: string): void {
  if (!process.env.TOOLRAIL_LOOP_RUN) return;
  throw new ToolrailError(
    "PERSON_ONLY",
    `${action} is for a person, and this is a loop's agent`,
    "Say what needs approving, and stop there.",
  );
}

/** Whether there is a terminal on which to ask. */
export function hasPerson(): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY);
}

/** Asks a yes-or-no question. Any answer but yes is no. Ctrl+C, or the end of input, gives nothing. */
export async function ask(question: string): Promise<boolean | undefined> {
  const { createInterface } = await import("node:readline/promises");
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<undefined>((resolve) => terminal.once("close", () => resolve(undefined)));
  const answer = await Promise.race([terminal.question(`${clean(question)} [y/N] `).catch(() => undefined), closed]);
  terminal.close();
  return answer === undefined ? undefined : /^y(es)?$/i.test(answer.trim());
}
