import { realpathSync } from "node:fs";
import { dirname, parse, resolve } from "node:path";
import { isRecord, ToolrailError } from "@toolrail/error-shape";
import { checkFormat, type Document, type Problem, readDocument, strictMapping } from "@toolrail/schema-core";
import { formatProblem, invalidFile, problemAt } from "@toolrail/schema-core/files";
import { Cron } from "croner";
import * as v from "valibot";
import { UNITS } from "../rules/budget.ts";
import type { Loop, Task } from "../rules/loop.ts";
import { type Item, readChecklist } from "./checklist.ts";
import { checks, text } from "./checks.ts";
import { DEFAULT_LIMITS, loopFile } from "./format.ts";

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

/**
 * Reads a loop file and its task file. Throws `INVALID_FILE` with the line of the error.
 *
 * @example
 * const loop = await readLoopFile("loop.yaml");
 * console.log(loop.goal, loop.limits.iterations);
 */
export async function readLoopFile(path: string): Promise<Loop> {
  const document = await readDocument(path);
  const { agent: agents, tasks, protect, limits, ...rest } = await checkFormat(loopFile, document);
  const file = realpathSync(path);
  const taskFile = tasks && resolve(dirname(file), tasks);
  const listed = taskFile ? await readTasks(taskFile) : { tasks: [] };
  const warnings = [...(document.warnings ?? []), ...(listed.warnings ?? [])].map(formatProblem);
  const loop: Loop = {
    ...rest,
    name: rest.name ?? parse(file).name,
    file,
    agents,
    tasks: listed.tasks,
    ...(taskFile && { task_file: realpathSync(taskFile) }),
    ...(protect && { protect }),
    plan: rest.plan || rest.gates.includes("plan"),
    limits: { ...DEFAULT_LIMITS, ...limits },
    metered: UNITS.filter((unit) => limits[unit] !== undefined),
    ...(warnings.length > 0 && { warnings }),
  };
  await validateLoop(loop, document);
  return loop;
}

/** `readLoopFile`, for a file that must have a `schedule`. Throws `NO_SCHEDULE`. */
export async function readScheduledLoop(path: string): Promise<Loop> {
  const loop = await readLoopFile(path);
  if (loop.schedule) return loop;
  throw new ToolrailError("NO_SCHEDULE", `${path} has no schedule`, 'Add one, such as schedule: "0 2 * * *".');
}

async function validateLoop(loop: Loop, document: Document): Promise<void> {
  const refuse = async (key: string, message: string) => {
    throw invalidFile(await problemAt(document, [key], message));
  };
  if (loop.checks.length === 0 && (!loop.task_file || loop.tasks.some(({ checks }) => checks.length === 0))) {
    await refuse("checks", "must hold at least one check, since only checks can end a run as a success");
  }
  if (loop.parallel && !loop.task_file) await refuse("parallel", "needs a task file under tasks");
  if (loop.parallel && loop.git === false) await refuse("parallel", "needs git, since each task has its own worktree");
  try {
    new Intl.DateTimeFormat("en", { timeZone: loop.timezone });
  } catch {
    await refuse("timezone", "must be a name such as Europe/Paris");
  }
  if (loop.schedule === undefined) return;
  try {
    if (!nextTick(loop)) throw new Error("it is never due");
  } catch (error) {
    await refuse("schedule", `must be a cron expression such as "0 2 * * *": ${(error as Error).message}`);
  }
}

/** Returns the next time that a loop's schedule is due. */
export function nextTick({ schedule, timezone }: Loop, after = new Date()): Date | undefined {
  return (schedule && new Cron(schedule, { timezone }).nextRun(after)) || undefined;
}

/** The open items of a task file: a YAML or JSON list, or else a Markdown checklist. */
async function readTasks(file: string): Promise<{ tasks: Task[]; warnings?: Problem[] }> {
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
