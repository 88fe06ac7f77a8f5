import { fingerprint } from "@toolrail/idempotency";
import { type Args, inferEffect, isHttp, type Tool } from "@toolrail/schema-core";
import { isTask } from "@toolrail/schema-core/calls";
import { addRows, extractRows, type Pool } from "../arguments/pool.ts";
import { findSuppliers } from "../arguments/suppliers.ts";
import { generateTrials, unsupplied } from "../arguments/trials.ts";
import type { KnownTools } from "../known-tools.ts";
import { listSome, localName, splitWords } from "../words.ts";
import { examplesOf, type Trial, toAttempt } from "./attempt.ts";
import { type Attempt, type Code, type Pretest, pretestStatus, toPretest } from "./outcomes.ts";
import { findRefusal, type Run } from "./run.ts";

/** The most calls for a tool whose arguments are guesses. */
const MAX_TRIES = 6;
/** After these outcomes, other arguments would not help. */
const FINAL: Code[] = [
  "DATA",
  "NO_CREDENTIAL",
  "RATE_LIMITED",
  "DISABLED",
  "UNCONFIRMED",
  "CANCELLED",
  "TIMEOUT",
  "NO_ANSWER",
];

type Subject = { tool: Tool; attempts: Attempt[]; tried: Set<string>; isSettled: boolean };

/**
 * Pretests reads in rounds. In each round, every undecided tool is called with its best untried arguments, and the
 * replies supply values for the next round. Replies are processed in the tools' order, so timing changes no result.
 */
export async function pretestReads(
  tools: Tool[],
  neighbours: readonly Tool[],
  known: KnownTools,
  run: Run,
): Promise<Map<string, Pretest>> {
  const others = neighbours.filter((tool) => tool.effect === "read" && !mayWrite(tool, known));
  const subjects: Subject[] = [];
  for (const tool of [...tools, ...findSuppliers(tools, others, run.values)]) {
    const stop = mayWrite(tool, known) ? { code: "MAY_WRITE" as const } : await findRefusal(tool.name, run);
    subjects.push({ tool, attempts: stop ? [stop] : [], tried: new Set(), isSettled: Boolean(stop) });
  }
  const wanted = subjects.slice(0, tools.length);
  const pool: Pool = new Map();
  const count = { done: 0, total: 0 };

  while (wanted.some(({ isSettled }) => !isSettled)) {
    const round = subjects.flatMap((subject) =>
      nextTrials(subject, pool, run.values).map((trial) => ({ subject, trial })),
    );
    if (round.length === 0) break;
    count.total += round.length;
    const made = round.map(async ({ subject, trial }) => {
      const { tool } = subject;
      const timed = await run.throttle(tool, () => run.call({ tool: tool.name, args: trial.args }, run.signal));
      run.onProgress?.({ stage: "pretest", done: ++count.done, total: count.total });
      // Only the few rows that can supply values outlive the call, however large the reply.
      const { data, ...attempt } = toAttempt(tool, trial, timed);
      return { subject, trial, attempt, rows: extractRows(tool, trial.args, data) };
    });
    for (const { subject, trial, attempt, rows } of await Promise.all(made)) {
      subject.attempts.push(attempt);
      subject.isSettled ||= trial.isExample || FINAL.includes(attempt.code) || subject.attempts.length >= MAX_TRIES;
      addRows(pool, rows);
    }
  }
  return new Map(wanted.map((subject) => [subject.tool.name, conclude(subject, pool, run.values)]));
}

function nextTrials({ tool, tried, isSettled }: Subject, pool: Pool, values: Args): Trial[] {
  if (isSettled) return [];
  if (tool.examples?.length) return examplesOf(tool);
  for (const trial of generateTrials(tool, values, pool)) {
    const key = fingerprint(trial.args);
    if (tried.has(key)) continue;
    tried.add(key);
    return [trial];
  }
  return [];
}

/** Decides a pretest. Every example must pass, but one passing guess is enough. */
function conclude({ tool, attempts }: Subject, pool: Pool, values: Args): Pretest {
  const first = (standing: string) => attempts.find((attempt) => pretestStatus(attempt) === standing);
  const mostInformative =
    attempts.find(({ code }) => FINAL.includes(code)) ?? attempts.find(({ code }) => code === "NO_DATA");
  const deciding = tool.examples?.length
    ? (first("failed") ?? first("not_run") ?? first("passed"))
    : (first("passed") ?? first("failed") ?? mostInformative ?? attempts[0]);
  if (deciding) return toPretest(deciding, attempts);
  return toPretest({ code: "NO_ARGUMENTS", detail: listSome(unsupplied(tool, values, pool)) });
}

/**
 * Whether a read may change something. A hand-written tool gets its effect from its HTTP method, even for `GET
 * /logout`, and a GET that returns a token often creates it. A tool with an example is taken to be safe.
 */
function mayWrite(tool: Tool, known: KnownTools): boolean {
  if (tool.examples?.length) return false;
  const steps = isTask(tool) ? tool.binding.uses.flatMap((name) => known.get(name) ?? []) : [];
  return looksLikeWrite(tool) || steps.some((step) => !step.examples?.length && looksLikeWrite(step));
}

function looksLikeWrite(tool: Tool): boolean {
  const path = isHttp(tool) ? tool.binding.path : "";
  if (splitWords(path.replace(/\.json$/, "")).at(-1) === "token" && !path.endsWith("}")) return true;
  const id = localName({ name: tool.renamed_from ?? tool.name });
  return inferEffect({ atLeast: "read", id, path, summary: tool.description, details: tool.details }).effect !== "read";
}
