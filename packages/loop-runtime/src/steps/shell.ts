import { stripVTControlCharacters } from "node:util";
import { duration } from "../rules/text.ts";
import { launcherFor, type StepContext, workspaceEnv } from "./context.ts";

/** Runs `work` with a signal that also aborts after `ms`, and says whether that happened. */
export async function withDeadline<Value>(
  ms: number,
  signal: AbortSignal,
  work: (signal: AbortSignal) => Promise<Value>,
): Promise<{ value: Value; isLate: boolean }> {
  const deadline = new AbortController();
  const abort = () => deadline.abort();
  const timer = setTimeout(abort, ms);
  signal.addEventListener("abort", abort);
  if (signal.aborted) abort();
  try {
    return { value: await work(deadline.signal), isLate: deadline.signal.aborted && !signal.aborted };
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  }
}

/**
 * Strips control characters but leaves secrets in. Use it only for parsing, where a mask could hide a word or number
 * that matters.
 */
export const unmasked = (text: string) =>
  stripVTControlCharacters(text)
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\n\t]/gu, "");

/** Strips control characters and masks secrets, so that the text is safe for a terminal, a prompt or the journal. */
export const cleaned = (context: StepContext, text: string) => context.mask(unmasked(text));

export type TimeLimit = { ms: number; signal: AbortSignal };
type Options = TimeLimit & { cwd?: string; env?: NodeJS.ProcessEnv; input?: string };

/**
 * Runs a command line from the loop file where the agent works, in the sandbox if there is one. A command that is given
 * another `cwd`, such as `notify`, is not the agent's to change, and is not confined.
 */
export async function shell(context: StepContext, line: string, options: Options) {
  const { ms, cwd = context.workspace.directory, env = workspaceEnv(context), input } = options;
  const launcher = options.cwd ? { env, run: context.supervisor.run } : launcherFor(context, env);
  const { value: exit, isLate } = await withDeadline(ms, options.signal, (signal) =>
    launcher.run({ argv: ["sh", "-c", line], cwd, env: launcher.env, input, signal }),
  );
  const summary = isLate && exit.code === undefined ? `timed out after ${duration(ms)}` : exit.summary;
  const output = unmasked(exit.output);
  return { ...exit, summary, output: context.mask(output), unmasked: output };
}
