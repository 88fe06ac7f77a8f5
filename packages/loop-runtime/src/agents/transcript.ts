import type { Readable } from "node:stream";
import * as v from "valibot";
import { boundedText, lineReader } from "../processes/output.ts";
import { type AgentOutput, amount, type Driver, emptyOutput, handlers, MAX_MESSAGE_LENGTH, on } from "./driver.ts";

/** Gives an agent its stdin, and reads its stdout. */
export type Transcript = { input: string | Readable; add(text: string): void; end(): Promise<AgentOutput> };

/**
 * Parses an agent's stdout from chunks of any size. With no driver, everything that the command prints is its message.
 */
export function readTranscript(
  driver: Driver | undefined,
  input: string,
  onLine: (output: AgentOutput) => void,
): Transcript {
  const output = emptyOutput();
  const read = (driver?.reader ?? commandReader)(output);
  const plain = boundedText(MAX_MESSAGE_LENGTH);
  const lines = lineReader((line) => {
    const event = parseEvent(line);
    if (event) read(event);
    else output.activity = line;
    if (!driver && !event?.type.startsWith("toolrail.")) plain.add(`${line}\n`);
    onLine(output);
  });
  return {
    input,
    add: lines.add,
    async end() {
      lines.end();
      return driver ? output : { ...output, text: plain.text() };
    },
  };
}

function parseEvent(line: string): { type: string } | undefined {
  if (!line.startsWith("{")) return undefined;
  try {
    const event = JSON.parse(line);
    return typeof event.type === "string" ? event : undefined;
  } catch {
    return undefined;
  }
}

const commandReader: Driver["reader"] = (output) =>
  handlers(
    on("toolrail.usage", { tokens: v.optional(amount), usd: v.optional(amount) }, (usage) => {
      output.usage = usage;
    }),
    on("toolrail.wait", { seconds: amount }, ({ seconds }) => {
      output.retry_at = Date.now() + seconds * 1000;
    }),
  );
