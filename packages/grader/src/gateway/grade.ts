import { checkOptions, type Failure, type OptionRules, toFailure } from "@toolrail/error-shape";
import type { Context, Gateway, GradeStore } from "@toolrail/gateway";
import type { Tool } from "@toolrail/schema-core";
import type { Catalog, Grade, Letter } from "@toolrail/schema-core/catalog";
import { writeOut } from "@toolrail/schema-core/files";
import { gradeTools } from "../grade.ts";
import { htmlReport } from "../report/html.ts";
import { junitReport } from "../report/junit.ts";
import type { GradeOptions, Judge } from "../types.ts";
import { exportPrompts, importScores } from "./files.ts";
import { type GradeResult, toResult } from "./result.ts";
import { findTarget, loadTaskSteps } from "./target.ts";

/** How to grade. What is left out comes from `grading` in config.yaml. */
export type GradeRequest = Pick<
  GradeOptions,
  "values" | "force" | "concurrency" | "requests_per_second" | "signal" | "onProgress"
> & {
  /** Call neither the API nor a judge. */
  offline?: boolean;
  /** Also run the writes that can be undone, and undo them. */
  writes?: boolean;
  /** Allow the calls that need a person. */
  yes?: boolean;
  /** A name under `models`. */
  judge?: string;
  fail_under?: Letter;
  /** Files to write. */
  junit?: string;
  html?: string;
  /** A folder to write each tool's `prompts.json` in. */
  export_prompts?: string;
  /** That folder once it has the scores, or one `scores.json`. */
  import_scores?: string;
};

/** What a catalog is graded with. `settings` is `grading` in config.yaml, whose `values` are by namespace. */
export type GradeSetup = {
  catalog: Catalog;
  gateway: Gateway;
  store: GradeStore;
  settings: Pick<GradeOptions, "max_age_days" | "concurrency" | "requests_per_second"> & {
    judge?: string;
    values: Record<string, GradeOptions["values"]>;
  };
  openJudge(name: string): Promise<Judge>;
};

const REQUEST: OptionRules<GradeRequest> = {
  values: "object",
  force: "boolean",
  concurrency: "number",
  requests_per_second: "number",
  signal: "object",
  onProgress: "function",
  offline: "boolean",
  writes: "boolean",
  yes: "boolean",
  judge: "string",
  fail_under: "string",
  junit: "string",
  html: "string",
  export_prompts: "string",
  import_scores: "string",
};

/** Grades a namespace or one tool by calling it through a gateway, then stores the grades and writes the reports. */
export async function gradeCatalog(setup: GradeSetup, name: string, request: GradeRequest): Promise<GradeResult> {
  checkOptions(request, REQUEST, "request");
  const { catalog, gateway, store, settings } = setup;
  const target = await findTarget(catalog, name);
  const namespace = target.namespace.name;
  const judgements =
    request.import_scores === undefined ? undefined : await importScores(request.import_scores, target);
  if (request.export_prompts !== undefined) exportPrompts(request.export_prompts, target);
  const judgeName = request.offline ? undefined : (request.judge ?? settings.judge);
  const given = new Map(Object.entries(settings.values).map(([key, values]) => [key.toLowerCase(), values]));
  const unknownNamespaces = await unknownNamespaceWarnings(catalog, [...given.keys()]);
  const previous = await store.list(namespace);

  const grading = await gradeTools(target.tools, {
    force: request.force,
    signal: request.signal,
    onProgress: request.onProgress,
    ...(!request.offline && gatewayCallbacks(gateway, request)),
    search: async (query, among) => (await catalog.search(query, among)).map(({ tool }) => tool.name),
    judge: judgeName === undefined ? undefined : await setup.openJudge(judgeName),
    judgements,
    neighbours: target.neighbours,
    inner: await loadTaskSteps(catalog, target.tools),
    previous,
    values: { ...given.get(namespace), ...request.values },
    max_age_days: settings.max_age_days,
    concurrency: request.concurrency ?? settings.concurrency,
    requests_per_second: request.requests_per_second ?? settings.requests_per_second,
  });
  const keep = async () => {
    await store.put(grading.tools.map((tool) => tool.grade));
    if (name === namespace) grading.warnings.push(...(await removeStaleGrades(store, previous, target.tools)));
  };
  const { junit, html, fail_under } = request;
  const unsaved = await collectFailures(
    keep,
    () => junit !== undefined && writeOut(junit, junitReport(name, grading.tools, fail_under)),
    () => html !== undefined && writeOut(html, htmlReport(name, grading.tools)),
  );
  grading.warnings.push(...unknownNamespaces);
  return toResult(grading, { least: fail_under, isCancelled: Boolean(request.signal?.aborted), unsaved });
}

/** Runs each save, and collects the failures. The calls have been made, so their results must reach the caller. */
async function collectFailures(...savers: (() => unknown)[]): Promise<Failure[]> {
  const failures: Failure[] = [];
  for (const save of savers) {
    try {
      await save();
    } catch (error) {
      failures.push(toFailure(error));
    }
  }
  return failures;
}

async function removeStaleGrades(store: GradeStore, previous: Grade[], tools: Tool[]): Promise<string[]> {
  const present = new Set(tools.map(({ name }) => name));
  const gone = previous.map(({ name }) => name).filter((name) => !present.has(name));
  if (gone.length === 0) return [];
  await store.remove(gone);
  return [`Gone since the last run: ${gone.join(", ")}`];
}

async function unknownNamespaceWarnings(catalog: Catalog, named: string[]): Promise<string[]> {
  const known = new Set((await catalog.namespaces()).map(({ name }) => name));
  return named.filter((name) => !known.has(name)).map((name) => `${name} in grading.values is not a namespace`);
}

function gatewayCallbacks(
  gateway: Gateway,
  { writes, yes = false }: GradeRequest,
): Pick<GradeOptions, "call" | "callable" | "undo"> {
  // Confirmations are answered here, since a request that waited for a person would be stored with its arguments.
  const context: Context = { caller: "grader", pretest: true, confirm: async () => yes };
  return {
    // Unless writes were asked for, the gateway itself refuses one, even if a tool becomes one midway.
    call: (request, signal) => (writes ? gateway.call : gateway.read)(request, { ...context, signal }),
    callable: (request) => gateway.operator.callable(request, context),
    ...(writes && { undo: (write_id) => gateway.undo(write_id, context) }),
  };
}
