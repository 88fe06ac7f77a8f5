import { isRecord } from "@toolrail/error-shape";
import { checkFormat, invalidFile, readDocument, readText, strictMapping } from "@toolrail/schema-core";
import * as v from "valibot";
import type { Task } from "../rules/loop.ts";
import { checks, text } from "./checks.ts";

const MOST_TASKS = 1000;

type Item = Task & { done: boolean };

const fullItem = strictMapping({
  task: text,
  checks: v.nullish(checks, []),
  done: v.optional(v.boolean("must be true or false"), false),
});
const bareItem = v.pipe(
  text,
  v.transform((task): Item => ({ task, checks: [], done: false })),
);
const items = v.array(
  v.lazy((value) => (isRecord(value) ? fullItem : bareItem)),
  "must be a list of tasks",
);

/** The open items of a task file: a YAML or JSON list, or else a Markdown checklist. */
export async function readTasks(file: string): Promise<Task[]> {
  const all = /\.(ya?ml|json)$/i.test(file) ? await fromList(file) : fromChecklist(file);
  if (all.length === 0) throw invalidFile({ file, message: 'holds no task; write each as "- [ ] what to do"' });
  if (all.length > MOST_TASKS) throw invalidFile({ file, message: `holds more than ${MOST_TASKS} tasks` });
  return all.filter(({ done }) => !done).map(({ task, checks }) => ({ task, checks }));
}

async function fromList(file: string): Promise<Item[]> {
  const document = await readDocument(file);
  if (!isRecord(document.value)) return checkFormat(items, document);
  return (await checkFormat(strictMapping({ tasks: items }), document)).tasks;
}

const BOX = /^\s*(?:[-*+]|\d+[.)])\s*\[\s*(x?)\s*\](?!\()(.*)$/i;
const CHECK = /^\s*(?:[-*+]\s+)?\**checks?\**\s*:\**(.*)$/i;
const FENCE = /^\s*(```|~~~)/;

/** Every box is a task, nested ones too. Indented lines under one belong to it. */
function fromChecklist(file: string): Item[] {
  const found: Item[] = [];
  let current: Item | undefined;
  let isCode = false;
  for (const [index, line] of linesOf(file).entries()) {
    const refuse = (message: string) => invalidFile({ file, line: index + 1, message });
    if (FENCE.test(line)) isCode = !isCode;
    const [, tick, task] = (!isCode && BOX.exec(line)) || [];
    const [, command] = (!isCode && CHECK.exec(line)) || [];
    if (task !== undefined) {
      if (!task.trim()) throw refuse("has a box with no task beside it");
      current = { task: task.trim(), checks: [], done: tick !== "" };
      found.push(current);
    } else if (command !== undefined && current) {
      const run = commandIn(command.trim());
      if (!run) throw refuse("needs one command after check:, on the same line");
      current.checks.push({ run });
    } else if (current && /^\s+\S/.test(line)) {
      current.task += `\n${line.trim()}`;
    } else if (line.trim()) {
      current = undefined;
    }
  }
  if (isCode) throw invalidFile({ file, message: "has a code block that is never closed, which could hide tasks" });
  return found;
}

function linesOf(file: string): string[] {
  const content = readText(file).replace(/\r\n?/g, "\n");
  if (content.includes("\0")) throw invalidFile({ file, message: "holds a null character; save it as UTF-8 text" });
  return content.replace(/^[ \t]*<!--.*?-->/gms, (comment) => comment.replace(/.+/g, "")).split("\n");
}

/** Backticks are Markdown here. Left in, the shell would run what the command prints. */
function commandIn(written: string): string | undefined {
  const command = written.replace(/^`+|`+$/g, "").trim();
  return command.includes("`") ? undefined : command;
}
