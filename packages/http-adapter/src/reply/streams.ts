import { parseJson } from "@toolrail/schema-core";

const JSON_LINES = /(nd-?json|jsonl|json-?lines|json-seq|stream\+json|json-stream)$/;
const EVENTS = "text/event-stream";

/** Whether a reply may stay open. `live` events have no end, whereas `lines` are as often an export that has one. */
export function streamKind(type: string, url: URL): "live" | "lines" | undefined {
  if (type === EVENTS || /[?&](watch|follow|stream)=(true|1)(&|$)/i.test(url.search)) return "live";
  return JSON_LINES.test(type) ? "lines" : undefined;
}

/** The records of server-sent events or JSON lines, or undefined for other text. `isCut` drops an unfinished last one. */
export function toRecords(text: string, type: string, isCut: boolean): unknown[] | undefined {
  if (type === EVENTS) return toEvents(text, isCut);
  const isDeclared = JSON_LINES.test(type);
  // Plain JSON takes this path too. No valid JSON has one object straight after another, so that rules it out quickly.
  if (!isDeclared && !(type.endsWith("json") && (isCut || (text.includes("\n") && /\}\r?\n\{/.test(text)))))
    return undefined;
  // RFC 7464 starts each record with a separator, and lets it span lines.
  const lines = text.split(type.endsWith("json-seq") ? "\u001e" : "\n").filter((line) => line.trim() !== "");
  const records = lines.map(jsonOrText);
  if (isCut && typeof records.at(-1) === "string") records.pop();
  // Many servers label JSON lines as plain JSON.
  const looksLikeLines = records.every((record) => typeof record === "object");
  return isDeclared || looksLikeLines ? records : undefined;
}

function toEvents(text: string, isCut: boolean): unknown[] {
  const blocks = text.replace(/\r\n?/g, "\n").split("\n\n");
  return (isCut ? blocks.slice(0, -1) : blocks).flatMap((block) => {
    const fields = [...block.matchAll(/^(event|id|data)(?:: ?([^\n]*))?$/gm)];
    const values = (name: string) => fields.filter((field) => field[1] === name).map((field) => field[2] ?? "");
    const [event, id, data] = [values("event").at(-1), values("id").at(-1), values("data")];
    if (data.length === 0 && !event) return [];
    return { ...(event && { event }), ...(id && { id }), data: jsonOrText(data.join("\n")) };
  });
}

function jsonOrText(text: string): unknown {
  try {
    return /^\s*[[{]/.test(text) ? parseJson(text) : text;
  } catch {
    return text;
  }
}
