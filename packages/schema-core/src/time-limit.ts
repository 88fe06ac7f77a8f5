import { createContext, Script } from "node:vm";

let runner: { script: Script; context: { work?: () => unknown } } | undefined;

/**
 * Runs synchronous work that untrusted text can make endless, such as a regular expression, and throws when its time
 * is up. `vm` is no sandbox here: its time-out is just the one way to interrupt running code.
 */
export function withTimeLimit<Result>(work: () => Result, seconds = 1): Result {
  runner ??= { script: new Script("work()"), context: createContext({}) };
  runner.context.work = work;
  try {
    return runner.script.runInContext(runner.context, { timeout: seconds * 1000 });
  } catch (error) {
    const isTimeout = (error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    throw isTimeout ? new Error(`it took more than ${seconds === 1 ? "a second" : `${seconds} seconds`}`) : error;
  } finally {
    delete runner.context.work;
  }
}
