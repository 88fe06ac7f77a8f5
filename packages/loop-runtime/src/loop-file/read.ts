import { realpathSync } from "node:fs";
import { dirname, parse, resolve } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import { checkFormat, type Document, readDocument } from "@toolrail/schema-core";
import { formatProblem, invalidFile, problemAt } from "@toolrail/schema-core/files";
import { Cron } from "croner";
import { UNITS } from "../rules/budget.ts";
import type { Loop } from "../rules/loop.ts";
import { DEFAULT_LIMITS, loopFile } from "./format.ts";
import { readTasks } from "./tasks.ts";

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
