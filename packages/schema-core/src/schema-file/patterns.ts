import { isRecord } from "@toolrail/error-shape";
import { checkFormat, problemAt } from "../files/check-format.ts";
import type { Document } from "../files/document.ts";
import { toProblem } from "../files/problems.ts";
import type { Problem } from "../interfaces.ts";
import type { Tool } from "../tool.ts";
import { matchesName } from "./filters.ts";
import { type Entry, patternEntry } from "./tool-formats.ts";

/** An entry under `tools` whose key has a `*`. One that is not valid has no `entry`, and withholds all that it matches. */
export type Pattern = { key: string; entry?: Entry };

/** Whether an entry speaks for many tools. One that declares a tool does not, whatever it is called. */
export function isPattern(key: string, entry: unknown): boolean {
  return key.includes("*") && !(isRecord(entry) && ("path" in entry || "steps" in entry));
}

/** The patterns among a file's entries, in the order in which they are written. */
export async function readPatterns(document: Document, entries: Record<string, unknown>) {
  const patterns: Pattern[] = [];
  const problems: Problem[] = [];
  for (const [key, value] of Object.entries(entries).filter((pair) => isPattern(...pair))) {
    try {
      patterns.push({ key, entry: await checkFormat(patternEntry, document, { path: ["tools", key], value }) });
    } catch (error) {
      patterns.push({ key });
      problems.push(toProblem(error, document.file));
    }
  }
  return { patterns, problems };
}

/** Later entries win, key by key. What they pin or hide adds up, so that none of it is lost by accident. */
export function mergeEntries(entries: Entry[]): Entry {
  return entries.reduce((merged, entry) => ({
    ...merged,
    ...entry,
    pin: { ...merged.pin, ...entry.pin },
    hide: [...new Set([...(merged.hide ?? []), ...(entry.hide ?? [])])],
  }));
}

/** A warning for each pattern that matches none of `tools`. */
export async function findIdlePatterns(document: Document, patterns: Pattern[], tools: Tool[]): Promise<Problem[]> {
  const idle = patterns.filter(({ key }) => !tools.some((tool) => matchesName(key, tool)));
  const problems = await Promise.all(idle.map(({ key }) => problemAt(document, ["tools", key], "matches no tool")));
  return problems.map((problem) => ({ ...problem, severity: "warning" }));
}
