import { createContext, Script } from "node:vm";

let runner: { script: Script; context: { work?: () => unknown } } | undefined;
let attempt: { milliseconds: number; hasRunOut: boolean } | undefined;

/**
 * Runs synchronous work that untrusted text can make endless, such as a regular expression, and throws when its time
 * is up. `vm` is no sandbox here: its time-out is just the one way to interrupt running code.
 */
export function withTimeLimit<Result>(work: () => Result, seconds = 1): Result {
  if (attempt?.hasRunOut) throw new Error("it ran out of time");
  runner ??= { script: new Script("work()"), context: createContext({}) };
  runner.context.work = work;
  try {
    return runner.script.runInContext(runner.context, { timeout: attempt?.milliseconds ?? seconds * 1000 });
  } catch (error) {
    const isTimeout = (error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT";
    if (isTimeout && attempt) attempt.hasRunOut = true;
    throw isTimeout ? new Error(`it took more than ${seconds === 1 ? "a second" : `${seconds} seconds`}`) : error;
  } finally {
    delete runner.context.work;
  }
}

/**
 * Runs `work` with each time limit inside it cut to `milliseconds`, and gives nothing if one was reached. The work must
 * have no side effects, since it is then done again elsewhere.
 */
export function tryBriefly<Result>(work: () => Result, milliseconds: number): { result: Result } | undefined {
  const own = { milliseconds, hasRunOut: false };
  attempt = own;
  try {
    const result = work();
    return own.hasRunOut ? undefined : { result };
  } catch (error) {
    if (own.hasRunOut) return undefined;
    throw error;
  } finally {
    attempt = undefined;
  }
}
