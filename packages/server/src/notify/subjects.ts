// What waits for a person, as a notification names it. No argument, goal or output is included.
import { ToolrailError } from "@toolrail/error-shape";
import type { Services } from "../services.ts";

const MAX_RUNS = 500;
const MAX_LINES = 10;

type Item = { id: string; url: string } & (
  | { kind: "approval"; caller: string; tools: string[] }
  | { kind: "gate"; loop: string; gate: string }
);

/** `key` differs each time that something starts to wait. */
export type Subject = { key: string; line: string; item: Item };

/** `text` is for people, and is the field that chat services show. `url` is the page on which to decide. */
export type Notification = { text: string; url: string; waiting: Item[] };

/** A name without the characters that make a mention, a link or markup in a chat. */
const plain = (name: string) =>
  name
    .replace(/[^\p{L}\p{N}_-]+/gu, " ")
    .trim()
    .slice(0, 80);

export async function findApprovals({ gateway, url }: Services): Promise<Subject[]> {
  const waiting = await gateway.operator.waiting({});
  if (!waiting.ok) throw new ToolrailError(waiting.error.code, waiting.error.message, waiting.error.next_step);
  return (waiting.data ?? []).map(({ id, caller, question }) => {
    const tools = [...new Set(question.calls.map(({ tool }) => tool))];
    const named = tools.slice(0, 3).map(plain).join(", ") + (tools.length > 3 ? " and more" : "");
    const item: Item = { kind: "approval", id, caller, tools, url: `${url}/#approvals/${id}` };
    return { key: id, line: `${plain(caller)} asks for ${named}`, item };
  });
}

export async function findGates({ home, url }: Services): Promise<Subject[]> {
  const runs = await (await home.loopEngine()).list(MAX_RUNS, { open: true });
  return runs.flatMap(({ run_id: id, name, gate, iterations }) => {
    if (!gate) return [];
    const item: Item = { kind: "gate", id, loop: name, gate, url: `${url}/#loops/${id}` };
    return { key: `${id} ${gate} ${iterations}`, line: `${plain(name)} waits at the ${gate} gate`, item };
  });
}

export function toNotification(origin: string, subjects: Subject[]): Notification {
  const lines = subjects.slice(0, MAX_LINES).map(({ line, item }) => `${line}: ${item.url}`);
  if (subjects.length > MAX_LINES) lines.push(`And ${subjects.length - MAX_LINES} more: ${origin}/`);
  const waiting = subjects.map(({ item }) => item);
  return { text: lines.join("\n"), url: (waiting.length === 1 && waiting[0]?.url) || `${origin}/`, waiting };
}
