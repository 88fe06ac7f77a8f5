import { invalidFile, readText } from "@toolrail/schema-core/files";
import * as v from "valibot";
import type { Task } from "../rules/loop.ts";
import { commandLine, MAX_TEXT_LENGTH, text } from "./checks.ts";

export type Item = Task & { done: boolean };

/**
 * Matches a checkbox: an optional bullet, then brackets with at most one mark. It does not match a link such as
 * `[x](url)`.
 */
const BOX = /^\s*((?:[-*+]|\d+[.)])\s*)?\[(\s*(?:[^\s\d\]]\uFE0F?\s*)?)\](?![(:[])(.*)$/su;
const CHECK = /^(\s*(?:[-*+]\s+)?)\**checks?\**\s*:\**(.*)$/is;
const FENCE = /^\s*(?:(`{3,})(?!`)[^`]*$|(~{3,}))/;

type Line = { content: string; isCode: boolean; refuse(message: string): Error };

/** The items of a Markdown checklist. Every box is a task, nested ones too. Indented lines under one belong to it. */
export function readChecklist(file: string): Item[] {
  const found: Item[] = [];
  let current: Item | undefined;
  for (const line of readLines(file)) {
    const item = itemOn(line);
    const [, indent, command] = (!line.isCode && CHECK.exec(line.content)) || [];
    if (item) {
      current = item;
      found.push(item);
    } else if (command !== undefined && current) {
      current.checks.push({ run: commandIn(command, line) });
    } else if (indent && found.length > 0) {
      throw line.refuse("has a check that belongs to no task; indent the lines between it and its box");
    } else if (current && /^\s+\S/.test(line.content)) {
      current.task += `\n${line.content.trim()}`;
      if (current.task.length > MAX_TEXT_LENGTH) throw line.refuse("the task must be at most 64,000 characters");
    } else if (line.content.trim()) {
      current = undefined;
    }
  }
  return found;
}

function itemOn(line: Line): Item | undefined {
  const [, bullet, box, task] = (!line.isCode && BOX.exec(line.content)) || [];
  const mark = box?.trim().toLowerCase();
  const isPlain = mark === "" || mark === "x";
  // With no bullet, other brackets are only prose.
  if (task === undefined || !(bullet || (box && isPlain))) return undefined;
  if (!isPlain)
    throw line.refuse(`has the box [${box}]; write [ ] for a task that is open, or [x] for one that is done`);
  if (!task.trim()) throw line.refuse("has a box with no task beside it");
  return { task: checked(text, task, "the task", line), checks: [], done: mark === "x" };
}

/**
 * Extracts a check's command. Markdown backticks are removed, because a shell would treat them as command substitution.
 */
function commandIn(written: string, line: Line): string {
  const [command, more] = written.split("`").filter((part) => part.trim());
  if (!command || more) throw line.refuse("needs one command after check:, on the same line");
  return checked(commandLine, command, "the check", line);
}

function checked(format: v.GenericSchema<unknown, string>, value: string, what: string, line: Line): string {
  const result = v.safeParse(format, value);
  if (result.success) return result.output;
  throw line.refuse(`${what} ${result.issues[0].message}`);
}

/** The lines that are outside comments. */
function* readLines(file: string): Generator<Line> {
  const whole = readText(file);
  if (whole.includes("\0")) throw invalidFile({ file, message: "holds a null character; save it as UTF-8 text" });
  let fence: string | undefined;
  let isComment = false;
  for (const [index, written] of whole.split(/\r\n?|\n/).entries()) {
    let content = written;
    if (isComment || (!fence && /^\s*<!--/.test(written))) {
      const end = written.indexOf("-->");
      isComment = end < 0;
      content = isComment ? "" : written.slice(end + 3);
    }
    const [, ticks, tildes] = FENCE.exec(content) ?? [];
    const marks = ticks ?? tildes;
    // Only as many of the same marks, with nothing after them, close a block.
    if (!fence) fence = marks;
    else if (marks?.startsWith(fence) && content.trim() === marks) fence = undefined;
    const refuse = (message: string) => invalidFile({ file, line: index + 1, message });
    yield { content, isCode: fence !== undefined, refuse };
  }
  const open = (fence && "code block") || (isComment && "comment");
  if (open) throw invalidFile({ file, message: `has a ${open} that is never closed, which could hide tasks` });
}
