import { isRecord } from "@toolrail/error-shape";
import { checkFormat, type Document, type Problem, readDocument, strictMapping } from "@toolrail/schema-core";
import { invalidFile } from "@toolrail/schema-core/files";
import * as v from "valibot";
import type { Task } from "../rules/loop.ts";
import { type Item, readChecklist } from "./checklist.ts";
import { checks, text } from "./checks.ts";

const MAX_TASKS = 1000;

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
export async function readTasks(file: string): Promise<{ tasks: Task[]; warnings?: Problem[] }> {
  const document = /\.(ya?ml|json)$/i.test(file) ? await readDocument(file) : undefined;
  const all = document ? await fromList(document) : readChecklist(file);
  if (all.length === 0) throw invalidFile({ file, message: 'holds no task; write each as "- [ ] what to do"' });
  if (all.length > MAX_TASKS) throw invalidFile({ file, message: `holds more than ${MAX_TASKS} tasks` });
  const tasks = all.filter(({ done }) => !done).map(({ task, checks }) => ({ task, checks }));
  return { tasks, warnings: document?.warnings };
}

async function fromList(document: Document): Promise<Item[]> {
  if (!isRecord(document.value)) return checkFormat(items, document);
  return (await checkFormat(strictMapping({ tasks: items }), document)).tasks;
}
