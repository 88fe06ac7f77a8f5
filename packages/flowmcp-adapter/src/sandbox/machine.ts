import { once } from "node:events";
import { Worker } from "node:worker_threads";

const MAX_IDLE_WORKERS = 2;
// A worker keeps its last machine until the next one opens, so one that grew is not worth keeping.
const MAX_IDLE_BYTES = 32 * 2 ** 20;

/** What starts a machine in a worker. */
export type Opening = { source: string; megabytes: number };

/** A worker's reply to one message: JSON of what the machine did, or why it broke. */
export type Turn = { events?: string; fault?: string; bytes: number };

/** How long a machine may compute, not counting its waits for replies, and how much memory it may have. */
export type Limits = { seconds: number; megabytes: number };

/** Sandboxed code failed or passed a limit. `thrown` holds its own words, which are untrusted. */
export class SandboxFault extends Error {
  readonly thrown: string | undefined;
  readonly line: number | undefined;
  constructor(message: string, thrown?: string, line?: number) {
    super(message);
    this.thrown = thrown;
    this.line = line || undefined;
  }
}

/** QuickJS in a worker thread. It runs only during a turn, and the thread is ended if that takes too long. */
export type Machine = { turn(message: string): Promise<string>; isFull(): boolean; close(): void };

const idle = new Set<Worker>();

export async function openMachine(source: string, limits: Limits, signal?: AbortSignal): Promise<Machine> {
  const worker = takeWorker();
  let millisecondsLeft = limits.seconds * 1000;
  let bytes = 0;
  let isSound = true;

  async function exchange(message: Opening | string, stop: AbortSignal | undefined): Promise<string> {
    isSound = false;
    worker.postMessage(message);
    const [turn] = (await once(worker, "message", { signal: stop })) as [Turn];
    bytes = turn.bytes;
    if (turn.events === undefined) throw new SandboxFault("broke the sandbox's rules", turn.fault);
    isSound = true;
    return turn.events;
  }

  // QuickJS's own interrupt is not checked inside slow built-ins, such as a regular expression.
  async function turn(message: string): Promise<string> {
    signal?.throwIfAborted();
    const stopping = new AbortController();
    const stop = () => stopping.abort();
    const timer = setTimeout(stop, millisecondsLeft);
    const started = performance.now();
    signal?.addEventListener("abort", stop);
    try {
      return await exchange(message, stopping.signal);
    } catch (error) {
      if (stopping.signal.aborted) throw new SandboxFault(`computed for more than ${limits.seconds} s`);
      throw error instanceof SandboxFault ? error : new SandboxFault("broke the sandbox's rules", String(error));
    } finally {
      millisecondsLeft = Math.max(0, millisecondsLeft - (performance.now() - started));
      clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
    }
  }

  function close(): void {
    worker.unref();
    if (isSound && bytes <= MAX_IDLE_BYTES && idle.size < MAX_IDLE_WORKERS) idle.add(worker);
    else void worker.terminate();
  }

  await exchange({ source, megabytes: limits.megabytes }, signal).catch((error: unknown) => {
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
  const worker = new Worker(new URL("./flowmcp-worker.js", import.meta.url), {
    env: {},
    execArgv: [],
    // Taken, and never read: nothing that the engine prints may reach the output of an MCP server.
    stdout: true,
    stderr: true,
    resourceLimits: { maxOldGenerationSizeMb: 512 },
  });
  // An error during a turn fails that turn. One at any other time must not end the process.
  return worker.on("error", () => idle.delete(worker));
}
