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

/** Asks a yes-or-no question. Anything but yes, Ctrl+C too, is no. */
export async function ask(question: string): Promise<boolean> {
  const { createInterface } = await import("node:readline/promises");
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<string>((resolve) => terminal.once("close", () => resolve("")));
  const answer = await Promise.race([terminal.question(`${clean(question)} [y/N] `).catch(() => ""), closed]);
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}
