import type { Attempt } from "../rules/events.ts";

export const CLAIM_RULE =
  'This task has no check. End your last message with "TASK DONE" if it is done, even if it already was, and ' +
  'otherwise with "TASK NOT DONE" and the reason.';

const ADMISSION =
  /\b(can ?not|can['’]t|could ?not|couldn['’]t|unable to|not able to|failed to) (do|complete|finish|implement)\b|\bI (can ?not|can['’]t|could ?not|couldn['’]t|(was|am) (unable|not able) to) (?!run|verify|test|reproduce|find any)|\bI g[ai]ve up\b/i;
const ALREADY = /\balready (been )?(done|complete|implemented|in place|there)|\bnothing (left |more )?to (do|change)/i;

/** Reads whether an agent says that it did its task. Agents do not always use the words that they were asked for. */
export function readClaim(message: string): Attempt["claim"] {
  const end = message.slice(-2000);
  // An agent may echo its prompt, where the words are in quotes.
  const stated = end.match(/(?<!")\bTASK (NOT )?DONE\b/g)?.at(-1);
  if (stated) return stated === "TASK DONE" ? "done" : "not_done";
  if (ADMISSION.test(end)) return "not_done";
  return ALREADY.test(end) ? "done" : undefined;
}
