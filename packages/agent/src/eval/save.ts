import { existsSync } from "node:fs";
import { isRecord, ToolrailError } from "@toolrail/error-shape";
import type { Gateway, Result, SecretTracker } from "@toolrail/gateway";
import { fingerprint } from "@toolrail/idempotency";
import { MASK, parseDocument } from "@toolrail/schema-core";
import { referencesIn } from "@toolrail/schema-core/calls";
import { keepingValues, readText, writeOut } from "@toolrail/schema-core/files";
import * as v from "valibot";
import { isSeq, parseDocument as parseYaml, visit } from "yaml";
import { type ToolUse, toolUses } from "../run/calls.ts";
import { trackSecrets } from "../run/secrets.ts";
import type { AgentDeps } from "../run/session.ts";
import { activeWrites, stepsOf } from "../run/state.ts";
import type { Entry } from "../run/types.ts";
import { checkEvalSet } from "./format.ts";
import { isUseOf } from "./measure.ts";

/** A run, the eval file to add it to, and the task's name there: the run's id by default. */
export type SaveRequest = { run_id: string; file: string; name?: string };

/** The task as it was written. */
export type Saved = { file: string; task: { name: string; task: string; checks: object[] } };

/**
 * Adds a run to an eval file. Its writes become the checks, and the tools that it used become the expected tools. The
 * file keeps its comments.
 */
export async function saveTask(
  { journal, gateway }: AgentDeps,
  { run_id, file, name = run_id }: SaveRequest,
): Promise<Result<Saved>> {
  const run = journal.get(run_id);
  const steps = journal.steps(run_id);
  const used = stepsOf(steps, "result").flatMap((step) => (step.result.ok ? toolUses(step) : []));
  const secrets = await trackSecrets(gateway, steps);
  const task = {
    name,
    task: secrets.mask(run.task),
    tools: run.tools,
    read_only: run.read_only,
    checks: await buildChecks(gateway, steps, secrets),
    expected_tools: [...new Set(used.map(({ tool }) => tool))],
  };
  await append(file, task);
  const last = steps.at(-1);
  const warnings = [
    "The checks say only that the same writes are made. Add one on the end state or the answer.",
    ...(last && "answer" in last ? [] : ["The run had no answer, so they are of unfinished work."]),
    ...(task.task === run.task ? [] : [`The task held a secret. Put a value for tests in place of ${MASK}.`]),
  ];
  return { ok: true, data: { file, task }, warnings };
}

async function buildChecks(gateway: Gateway, steps: Entry[], secrets: SecretTracker): Promise<object[]> {
  const uses: ToolUse[] = [];
  for (const use of [...activeWrites(steps).values()].flatMap(toolUses)) {
    const described = await gateway.describe(use.tool);
    if (!described.ok || described.data?.effect !== "read") uses.push(use);
  }
  const generated = generatedValues(steps);
  const isStable = (value: unknown) =>
    referencesIn(value).length === 0 && !leaves(value).some((leaf) => generated.has(leaf));
  const checks = uses.map(({ tool, args }) => {
    const given = isRecord(args) ? args : {};
    const shown = secrets.mask(given, { tool, side: "input" });
    const stable = Object.fromEntries(
      Object.entries(given).filter(([name, value]) => shown[name] === value && isStable(value)),
    );
    const times = uses.filter((use) => isUseOf(use, tool, stable)).length;
    return { wrote: tool, ...(Object.keys(stable).length > 0 && { args: stable }), ...(times > 1 && { times }) };
  });
  return [...new Map(checks.map((check) => [fingerprint(check), check])).values(), { wrote: "*", times: uses.length }];
}

/**
 * Collects the values that first appeared in the reply to a write, such as a new cart's id. They differ in each run.
 */
function generatedValues(steps: Entry[]): Set<string> {
  const [known, generated] = [new Set<string>(), new Set<string>()];
  for (const step of stepsOf(steps, "result")) {
    for (const leaf of leaves(toolUses(step))) known.add(leaf);
    if (!step.result.ok || !step.result.write_id) continue;
    for (const leaf of leaves(step.result.data).filter((each) => !known.has(each))) generated.add(leaf);
  }
  return generated;
}

const leaves = (value: unknown): string[] =>
  typeof value === "object" && value !== null ? Object.values(value).flatMap(leaves) : [String(value)];

async function append(file: string, task: Saved["task"]): Promise<void> {
  const text = existsSync(file) ? readText(file) : "";
  const document = await parseDocument(text, file);
  const earlier = document.value === null ? [] : (await checkEvalSet(document)).tasks;
  if (earlier.some(({ name }) => name === task.name)) {
    throw new ToolrailError("ALREADY_EXISTS", `${file} already has a task ${task.name}`, "Give this one another name.");
  }
  const written = /\.json$/i.test(file) ? addedToJson(file, text, document.value, task) : addedToYaml(text, task);
  await checkEvalSet(await parseDocument(written, file));
  writeOut(file, text.includes("\r\n") ? written.replaceAll("\n", "\r\n") : written);
}

function addedToJson(file: string, text: string, value: unknown, task: Saved["task"]): string {
  if (text.trim() && !v.is(v.pipe(v.string(), v.parseJson()), text)) {
    const message = `${file} is not plain JSON, and saving to it would lose its comments`;
    throw new ToolrailError(
      "INVALID_FILE",
      message,
      "Take out comments and trailing commas, or keep the tasks in YAML.",
    );
  }
  const set = (value ?? { tasks: [] }) as { tasks: unknown[] };
  return `${JSON.stringify({ ...set, tasks: [...set.tasks, task] }, null, 2)}\n`;
}

function addedToYaml(text: string, task: Saved["task"]): string {
  const yaml = parseYaml(text, { intAsBigInt: true });
  const node = yaml.createNode(task, { aliasDuplicateObjects: false });
  visit(node, {
    Map(_, map) {
      map.flow = map !== (node as unknown);
    },
  });
  const tasks = yaml.get("tasks");
  if (isSeq(tasks)) tasks.add(node);
  else yaml.set("tasks", yaml.createNode([node]));
  visit(yaml, keepingValues);
  return yaml.toString({ lineWidth: 120, doubleQuotedAsJSON: true });
}
