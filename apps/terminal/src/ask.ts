import { isatty } from "node:tty";
import { ToolrailError } from "@toolrail/error-shape";
import { clean } from "./text.ts";

/** Throws `PERSON_ONLY` if a loop's agent is running this command. */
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
  return isatty(0) && isatty(2);
}

/** Asks a yes-or-no question. Any answer but yes means no. Returns undefined on Ctrl+C or at the end of input. */
export async function ask(question: string): Promise<boolean | undefined> {
  const { createInterface } = await import("node:readline/promises");
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new Promise<undefined>((resolve) => terminal.once("close", () => resolve(undefined)));
  const answer = await Promise.race([terminal.question(`${clean(question)} [y/N] `).catch(() => undefined), closed]);
  terminal.close();
  return answer === undefined ? undefined : /^y(es)?$/i.test(answer.trim());
}

/** Asks for a line without showing what is typed. It is empty after Ctrl+C. */
export async function askSecret(question: string): Promise<string> {
  const { createInterface } = await import("node:readline/promises");
  process.stderr.write(clean(question));
  const terminal = createInterface({ input: process.stdin, terminal: true });
  const { value = "" } = await terminal[Symbol.asyncIterator]().next();
  terminal.close();
  process.stderr.write("\n");
  return value;
}
