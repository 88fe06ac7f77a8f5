import * as v from "valibot";
import { boundedText, lineReader } from "../processes/output.ts";
import { type Driver, figure, handlers, on, type Reading } from "./driver.ts";

/** Reads an agent's stdout, in chunks of any size. With no driver, it is a command, whose message is all that it prints. */
export function readTranscript(driver: Driver | undefined, onLine: (reading: Reading) => void) {
  const reading: Reading = { usage: {}, text: "", denials: [], isOver: false };
  const read = (driver?.reader ?? commandReader)(reading);
  const plain = boundedText(2 ** 18);
  const lines = lineReader((line) => {
    const event = parseEvent(line);
    if (event) read(event);
    else reading.activity = line;
    if (!driver && !event?.type.startsWith("toolrail.")) plain.add(`${line}\n`);
    onLine(reading);
  });
  return {
    add: lines.add,
    end(): Reading {
      lines.end();
      return driver ? reading : { ...reading, text: plain.text() };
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

const commandReader: Driver["reader"] = (reading) =>
  handlers(
    on("toolrail.usage", { tokens: v.optional(figure), usd: v.optional(figure) }, (usage) => {
      reading.usage = usage;
    }),
    on("toolrail.wait", { seconds: figure }, ({ seconds }) => {
      reading.retry_at = Date.now() + seconds * 1000;
    }),
  );
