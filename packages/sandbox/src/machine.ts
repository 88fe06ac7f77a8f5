import { once } from "node:events";
import { Worker } from "node:worker_threads";

const MAX_IDLE_WORKERS = 2;
// A worker keeps its last machine's memory until the next one opens, so a large one is not reused.
const MAX_IDLE_BYTES = 32 * 2 ** 20;

/** The message that starts a new virtual machine in a worker. */
export type MachineOptions = { source: string; megabytes: number; hostFunctions: string[]; setup?: string };

/** A worker's reply to one message: the machine's events as JSON or an error, how long it ran, and the size of its memory. */
export type Turn = { events?: string; error?: string; milliseconds?: number; bytes: number };

/** How long sandboxed code may compute, not counting waits for host functions, and how much memory it may use. */
export type Limits = { seconds: number; megabytes: number };

/** Sandboxed code threw an error or exceeded a limit. `thrown` is the message that it threw, which is untrusted. */
export class SandboxError extends Error {
  readonly thrown: string | undefined;
  readonly line: number | undefined;
  constructor(message: string, thrown?: string, line?: number) {
    super(message);
    this.thrown = thrown;
    this.line = line || undefined;
  }
}

/** QuickJS in a worker thread. A turn delivers one message and runs the code until it waits or runs out of time. */
export type Machine = { turn(message: string): Promise<string>; isFull(): boolean; close(): void };

const idle = new Set<Worker>();

export async function openMachine(
  code: Omit<MachineOptions, "megabytes">,
  limits: Limits,
  signal?: AbortSignal,
): Promise<Machine> {
  const worker = takeWorker();
  let millisecondsLeft = limits.seconds * 1000;
  let bytes = 0;
  let isReusable = true;
  const tooSlow = () => new SandboxError(`computed for more than ${limits.seconds} s`);

  async function exchange(message: MachineOptions | string, stop: AbortSignal | undefined): Promise<string> {
    isReusable = false;
    worker.postMessage(message);
    const [turn] = (await once(worker, "message", { signal: stop })) as [Turn];
    bytes = turn.bytes;
    // Only the worker's own time counts. On a busy machine, the round trips of a thousand calls take longer than the limit.
    millisecondsLeft -= turn.milliseconds ?? 0;
    if (turn.events === undefined) throw new SandboxError("broke the sandbox's rules", turn.error);
    isReusable = true;
    return turn.events;
  }

  // The thread is ended on a timeout, because QuickJS's own interrupt is not checked inside slow built-ins, such as a regular expression.
  async function turn(message: string): Promise<string> {
    signal?.throwIfAborted();
    if (millisecondsLeft <= 0) throw tooSlow();
    const stopping = new AbortController();
    const stop = () => stopping.abort();
    const timer = setTimeout(stop, millisecondsLeft);
    signal?.addEventListener("abort", stop);
    try {
      return await exchange(message, stopping.signal);
    } catch (error) {
      if (stopping.signal.aborted) throw tooSlow();
      throw error instanceof SandboxError ? error : new SandboxError("broke the sandbox's rules", String(error));
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
    }
  }

  function close(): void {
    worker.unref();
    if (isReusable && bytes <= MAX_IDLE_BYTES && idle.size < MAX_IDLE_WORKERS) idle.add(worker);
    else void worker.terminate();
  }

  await exchange({ ...code, megabytes: limits.megabytes }, signal).catch((error: unknown) => {
    close();
    throw error;
  });
  return { turn, close, isFull: () => bytes > 0.9 * limits.megabytes * 2 ** 20 };
}

function takeWorker(): Worker {
  const [worker = startWorker()] = idle;
  idle.delete(worker);
  worker.ref();
  return worker;
}

function startWorker(): Worker {
  const worker = new Worker(new URL("./sandbox-worker.js", import.meta.url), {
    env: {},
    execArgv: [],
    // These are captured and never read, so that nothing the engine prints can reach an MCP server's output.
    stdout: true,
    stderr: true,
    resourceLimits: { maxOldGenerationSizeMb: 512 },
  });
  // An error during a turn fails that turn. One at any other time must not end the process.
  return worker.on("error", () => idle.delete(worker));
}
