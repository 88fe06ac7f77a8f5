import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import type { Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { ReadBuffer, type Transport } from "@modelcontextprotocol/client";
import { getDefaultEnvironment } from "@modelcontextprotocol/client/stdio";
import { ToolrailError } from "@toolrail/error-shape";
import { type Guard, guardFamily } from "@toolrail/processes";
import { stringifyJson } from "@toolrail/schema-core";

const MAX_MESSAGE_BYTES = 16 * 2 ** 20;
const MAX_STDERR = 2 ** 16;
const GRACE_MILLISECONDS = 300;

type Program = { command: string; args: string[]; env: Record<string, string>; cwd: string };

/**
 * A transport to a child process. `diagnostics` returns the end of its stderr, and the error that closed it, if any.
 */
export type ChildTransport = Transport & { diagnostics(): { stderr: string; closeError?: ToolrailError } };

/**
 * Creates a stdio transport that always ends the child's whole process tree. The SDK's own ends only the child, and
 * only when asked.
 */
export function childTransport(program: Program): ChildTransport {
  const buffer = new ReadBuffer({ maxBufferSize: MAX_MESSAGE_BYTES });
  let running: { child: ChildProcessWithoutNullStreams; guard: Guard } | undefined;
  let closing: Promise<void> | undefined;
  let stderr = "";
  let closeError: ToolrailError | undefined;

  function receive(chunk: Buffer): void {
    try {
      buffer.append(chunk);
    } catch {
      const message = `The reply is larger than ${MAX_MESSAGE_BYTES / 2 ** 20} MB`;
      closeError = new ToolrailError("REPLY_TOO_LARGE", message, "Ask for less.", { delivery: "unknown" });
      return void transport.close();
    }
    for (let message = nextMessage(buffer); message; message = nextMessage(buffer)) transport.onmessage?.(message);
  }

  const transport: ChildTransport = {
    async start() {
      const { command, args, env, cwd } = program;
      if (!existsSync(cwd)) throw notStarted(`its folder ${cwd} does not exist`);
      const guard = guardFamily("TOOLRAIL_MCP_PROCESS", randomUUID());
      try {
        const child = spawn(command, args, {
          cwd,
          env: { ...getDefaultEnvironment(), ...env, ...guard.env },
          detached: true,
        });
        running = { child, guard };
        guard.follow(child.pid);
        await once(child, "spawn");
      } catch (error) {
        running = undefined;
        await guard.close();
        const { code } = error as NodeJS.ErrnoException;
        throw notStarted(code === "ENOENT" ? `${command} was not found` : `${command} gave ${code}`);
      }
      const { child } = running;
      child.on("exit", () => transport.close()).stdout.on("data", receive);
      child.stderr.setEncoding("utf8").on("data", (text: string) => {
        stderr = (stderr + text).slice(-MAX_STDERR);
      });
      // An idle child must not keep this process alive; a call in flight does, by its timer.
      child.unref();
      for (const pipe of [child.stdin, child.stdout, child.stderr]) (pipe as Socket).on("error", () => {}).unref();
    },
    send: (message) =>
      new Promise((resolve, reject) => {
        const unsent = () => new ToolrailError("UPSTREAM_ERROR", "The MCP server has ended", "Call again.");
        if (!running || closing) return reject(unsent());
        running.child.stdin.write(`${stringifyJson(message)}\n`, (error) => (error ? reject(unsent()) : resolve()));
      }),
    close() {
      closing ??= (running ? end(running.child, running.guard) : Promise.resolve()).then(() => transport.onclose?.());
      return closing;
    },
    diagnostics: () => ({ stderr, closeError }),
  };
  return transport;
}

/** Reads the next message, skipping log lines, which some servers print to stdout, even as JSON. */
function nextMessage(buffer: ReadBuffer): ReturnType<ReadBuffer["readMessage"]> {
  for (;;) {
    try {
      return buffer.readMessage();
    } catch {
      // The invalid line has been consumed, so try the next one.
    }
  }
}

async function end(child: ChildProcessWithoutNullStreams, guard: Guard): Promise<void> {
  const waiting = new AbortController();
  const { signal } = waiting;
  child.stdin.end();
  await Promise.race([once(child, "close", { signal }), sleep(GRACE_MILLISECONDS, undefined, { signal })]).catch(
    () => {},
  );
  waiting.abort();
  // If the process cannot be ended now, the watchdog ends it later.
  await guard.close().catch(() => {});
  for (const pipe of [child.stdout, child.stderr]) pipe.destroy();
}

function notStarted(cause: string): ToolrailError {
  const nextStep = "Ask a person to check the server's command and cwd.";
  return new ToolrailError("UPSTREAM_ERROR", `The MCP server could not start: ${cause}`, nextStep);
}
