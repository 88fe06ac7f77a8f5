import { isRecord } from "@toolrail/error-shape";
import { checkFormat, problemAt } from "../files/check-format.ts";
import type { Document } from "../files/document.ts";
import { toProblem } from "../files/problems.ts";
import type { Problem } from "../interfaces.ts";
import { matchesWildcard } from "../wildcard.ts";
import { type Entry, patternEntry } from "./tool-formats.ts";
import { idOf } from "./toolset.ts";

/** An entry under `tools` whose key has a `*`. One that is not valid has no `entry`, and withholds all that it matches. */
export type Pattern = { key: string; names: ReadonlySet<string>; entry?: Entry };

/** Whether an entry applies to many tools. One that declares a tool does not, whatever it is called. */
export function isPattern(key: string, entry: unknown): boolean {
  return key.includes("*") && !isTaskEntry(entry) && !(isRecord(entry) && "path" in entry);
}

/** Whether an entry makes a tool of others, by steps or by a script. */
export const isTaskEntry = (entry: unknown) => isRecord(entry) && ("steps" in entry || "script" in entry);

/** The patterns among a file's entries, in the order in which they are written, each with the `names` that it matches. */
export async function readPatterns(document: Document, entries: Record<string, unknown>, names: string[]) {
  const patterns: Pattern[] = [];
  const problems: Problem[] = [];
  for (const [key, value] of Object.entries(entries).filter((pair) => isPattern(...pair))) {
    const path = ["tools", key];
    const pattern: Pattern = { key, names: new Set(matchNames(key, names)) };
    try {
      pattern.entry = await checkFormat(patternEntry, document, { path, value });
    } catch (error) {
      problems.push(toProblem(error, document.file));
    }
    if (pattern.names.size === 0)
      problems.push({ ...(await problemAt(document, path, "matches no tool")), severity: "warning" });
    patterns.push(pattern);
  }
  return { patterns, problems };
}

/** Ids come first: in the namespace `chat`, `chat_*` must not give every tool an effect that is meant for a few. */
function matchNames(key: string, names: string[]): string[] {
  const spelled = key.replace(/[^\w*-]/gu, "_");
  const byId = names.filter((name) => matchesWildcard(spelled, idOf(name)));
  if (byId.length > 0) return byId;
  return names.filter((name) => spelled.startsWith(name.replace(/_.*/, "_")) && matchesWildcard(spelled, name));
}

/** Later entries win, key by key. What they say of arguments adds up, so that no pin is lost by accident. */
export function mergeEntries(entries: Entry[]): Entry {
  return Object.assign({}, ...entries, {
    params: Object.assign({}, ...entries.map(({ params }) => params)),
    pin: Object.assign({}, ...entries.map(({ pin }) => pin)),
    hide: [...new Set(entries.flatMap(({ hide = [] }) => hide))],
  });
}
