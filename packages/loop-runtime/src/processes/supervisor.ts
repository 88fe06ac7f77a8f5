import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import type { Readable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { endFamily, guardFamily } from "@toolrail/processes";
import { boundedText } from "./output.ts";

const MARK = "TOOLRAIL_LOOP_PROCESS";
const GRACE_MILLISECONDS = 2000;
const MAX_OUTPUT = 2 ** 20;

export type Command = {
  argv: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  input?: string | Readable;
  /** Ends the command. */
  signal: AbortSignal;
  onStdout?(text: string): void;
  onStderr?(text: string): void;
};

/** `code` is left out if the command could not start, or was ended by a signal. `summary` says which. */
export type Exit = { code?: number; started: boolean; summary: string; output: string };

/** Runs commands one at a time. No process that a command starts outlives the command or this process. */
export type Supervisor = {
  /** Variables that tie a process to this supervisor. */
  env: Record<string, string>;
  run(command: Command): Promise<Exit>;
  /**
   * Schedules every command to be killed at this time, even if this process is frozen. Each call replaces the last
   * deadline.
   */
  expireAt(time: number): void;
  /** Opens a supervisor for commands that run beside this one's, with the same deadline. Close it when you are done. */
  fork(): Supervisor;
  close(): Promise<void>;
};

/** Kills the processes that an earlier runner of this run left behind. */
export const killOrphans = (runId: string) => endFamily({ mark: `${MARK}=${runId}/` });

export function supervise(runId: string): Supervisor {
  // The mark is unique to this runner, so that a dead runner's watchdog does not kill the processes of the next one.
  const { env, follow, expireAt, end, close } = guardFamily(MARK, `${runId}/${randomUUID()}`);
  const forks = new Set<Supervisor>();
  let deadline: number | undefined;

  return {
    env,
    async run({ argv: [program = "", ...args], cwd, input, signal, ...command }) {
      const child = spawn(program, args, { cwd, env: { ...command.env, ...env, PWD: cwd }, detached: true });
      follow(child.pid);
      const output = capture(child, command);
      // A command need not read its input.
      child.stdin.on("error", () => {});
      if (typeof input === "object") input.pipe(child.stdin);
      else child.stdin.end(input);
      const exit = await outcomeOf(child, signal);
      await end();
      return { ...exit, output: await output() };
    },
    expireAt(time) {
      deadline = time;
      expireAt(time);
      for (const fork of forks) fork.expireAt(time);
    },
    fork() {
      const fork = supervise(runId);
      if (deadline) fork.expireAt(deadline);
      forks.add(fork);
      return { ...fork, close: () => fork.close().finally(() => forks.delete(fork)) };
    },
    close,
  };
}

async function outcomeOf(child: ChildProcess, signal: AbortSignal): Promise<Omit<Exit, "output">> {
  try {
    const [code, killer] = await once(child, "exit", { signal });
    if (code === null) return { started: true, summary: `was ended by ${killer}` };
    return { code, started: true, summary: `exited with ${code}` };
  } catch (error) {
    child.on("error", () => {});
    if (signal.aborted) return { started: true, summary: "was cut short" };
    const { code, message } = error as NodeJS.ErrnoException;
    const cause = code === "ENOENT" ? `${child.spawnfile} was not found` : message;
    return { started: false, summary: `could not start: ${cause}` };
  }
}

function capture(child: ChildProcess, listeners: Pick<Command, "onStdout" | "onStderr">): () => Promise<string> {
  const output = boundedText(MAX_OUTPUT);
  const streams = [
    { stream: child.stdout, listener: listeners.onStdout },
    { stream: child.stderr, listener: listeners.onStderr },
  ];
  for (const { stream, listener } of streams) {
    stream?.setEncoding("utf8").on("data", (text: string) => {
      output.add(text);
      listener?.(text);
    });
  }
  const closed = new Promise((resolve) => child.on("close", resolve));
  return async () => {
    // A process that escaped can hold the pipes open for ever.
    await Promise.race([closed, sleep(GRACE_MILLISECONDS, undefined, { ref: false })]);
    for (const { stream } of streams) stream?.destroy();
    return output.text();
  };
}
