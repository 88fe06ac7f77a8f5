import { fingerprint } from "@toolrail/idempotency";
import type { Args, Tool } from "@toolrail/schema-core";
import { addRows, type Pool, rowsOf } from "../arguments/pool.ts";
import { suppliersFor } from "../arguments/suppliers.ts";
import { trialsFor, unsupplied } from "../arguments/trials.ts";
import type { Known } from "../parts.ts";
import { someOf } from "../words.ts";
import { examplesOf, type Trial, toAttempt } from "./attempt.ts";
import { mayWrite } from "./may-write.ts";
import { type Attempt, type Code, type Pretest, standingOf, toPretest } from "./outcomes.ts";
import { heldBack, type Run } from "./run.ts";

/** The most calls for a tool whose arguments are guesses. */
const MAX_TRIES = 6;
/** Other arguments would not help. */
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
 * Pretests reads in rounds. Each round gives each unsettled tool the best arguments that it has not had, and what
 * passes supplies the next. Replies are taken in the tools' order, so timing never changes a result.
 */
export async function pretestReads(
  tools: Tool[],
  neighbours: readonly Tool[],
  known: Known,
  run: Run,
): Promise<Map<string, Pretest>> {
  const others = neighbours.filter((tool) => tool.effect === "read" && !mayWrite(tool, known));
  const subjects: Subject[] = [];
  for (const tool of [...tools, ...suppliersFor(tools, others, run.values)]) {
    const stop = mayWrite(tool, known) ? { code: "MAY_WRITE" as const } : await heldBack(tool.name, run);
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
      const timed = await run.pace(tool, () => run.call({ tool: tool.name, args: trial.args }, run.signal));
      run.onProgress?.({ stage: "pretest", done: ++count.done, total: count.total });
      // Only the few rows that can supply values outlive the call, however large the reply.
      const { data, ...attempt } = toAttempt(tool, trial, timed);
      return { subject, trial, attempt, rows: rowsOf(tool, trial.args, data) };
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
  for (const trial of trialsFor(tool, values, pool)) {
    const key = fingerprint(trial.args);
    if (tried.has(key)) continue;
    tried.add(key);
    return [trial];
  }
  return [];
}

/** Every example must pass. Of guesses, one that passes is enough. */
function conclude({ tool, attempts }: Subject, pool: Pool, values: Args): Pretest {
  const first = (standing: string) => attempts.find((attempt) => standingOf(attempt) === standing);
  const mostTelling =
    attempts.find(({ code }) => FINAL.includes(code)) ?? attempts.find(({ code }) => code === "NO_DATA");
  const deciding = tool.examples?.length
    ? (first("failed") ?? first("not_run") ?? first("passed"))
    : (first("passed") ?? first("failed") ?? mostTelling ?? attempts[0]);
  if (deciding) return toPretest(deciding, attempts);
  return toPretest({ code: "NO_ARGUMENTS", detail: someOf(unsupplied(tool, values, pool)) });
}
