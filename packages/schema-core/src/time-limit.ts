import { createContext, Script } from "node:vm";

const MOST_MILLISECONDS = 1000;

let runner: { script: Script; context: { work?: () => unknown } } | undefined;

/**
 * Runs synchronous work that untrusted text can make endless, such as a regular expression, and throws after a
 * second. `vm` is no sandbox here: its time-out is just the one way to interrupt running code.
 */
export function withTimeLimit<Result>(work: () => Result): Result {
  runner ??= { script: new Script("work()"), context: createContext({}) };
  runner.context.work = work;
  try {
    return runner.script.runInContext(runner.context, { timeout: MOST_MILLISECONDS });
  } catch (error) {
    const isTimeout = (error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    throw isTimeout ? new Error("it took more than a second") : error;
  } finally {
    delete runner.context.work;
  }
}
