import { fingerprint } from "@toolrail/idempotency";
import type { Tool } from "@toolrail/schema-core";
import { type Grade, stalenessOf } from "@toolrail/schema-core/catalog";
import { knownTools } from "../known-tools.ts";
import type { GradeOptions, Grading } from "../types.ts";
import { isTransient, type Pretest, toPretest } from "./outcomes.ts";
import { createRateLimiter } from "./rate-limit.ts";
import { pretestReads } from "./reads.ts";
import { pretestWrites } from "./writes.ts";

/** A tool's pretest, from this run or kept from the last. */
export type Tested = Pick<Grade, "pretest" | "reason" | "next_step" | "findings" | "evidence" | "graded_at"> & {
  reused: boolean;
};

type Pretested = Pick<Grading, "warnings" | "left_write"> & { resultFor(tool: Tool): Tested };

/** Runs the pretests that are due, and keeps the rest. */
export async function pretestTools(
  tools: readonly Tool[],
  previous: ReadonlyMap<string, Grade>,
  options: GradeOptions,
): Promise<Pretested> {
  const { values = {} } = options;
  const values_hash = fingerprint(values).slice(0, 8);
  const staleness = (tool: Tool, last: Grade) => stalenessOf(last, tool, options.max_age_days);
  // A new or changed tool may supply the arguments that another was missing.
  const hasChangedTools = tools.some((tool) => {
    const last = previous.get(tool.name);
    return !last || staleness(tool, last) === "changed";
  });
  const isDue = (tool: Tool) => {
    const last = previous.get(tool.name);
    if (options.force || !last || staleness(tool, last) || isTransient(last.evidence.code)) return true;
    if (last.pretest === "passed" || tool.examples?.length) return false;
    const hasOtherValues = Object.keys(values).length > 0 && last.evidence.values_hash !== values_hash;
    return hasOtherValues || (hasChangedTools && last.evidence.code === "NO_ARGUMENTS");
  };
  const { fresh, left_write } = await runPretests(tools.filter(isDue), options.neighbours ?? tools, options);

  /** Gives the earlier grade to keep when a pretest could not be run. A pass that has aged is not kept. */
  const keptFor = (tool: Tool): Grade | undefined => {
    const [last, now] = [previous.get(tool.name), fresh.get(tool.name)];
    if (!last || !now) return last;
    const { code } = now.evidence;
    if (now.pretest !== "not_run" || !(isTransient(code) || code === "NO_ARGUMENTS")) return undefined;
    const stale = staleness(tool, last);
    if (last.pretest === "not_run") return !options.call && !stale ? last : undefined;
    return !stale || (stale === "aged" && last.pretest === "failed") ? last : undefined;
  };
  const graded_at = new Date().toISOString();
  const resultFor = (tool: Tool): Tested => {
    const kept = keptFor(tool);
    if (kept) return reuse(kept);
    const now = fresh.get(tool.name) ?? toPretest({ code: "OFFLINE" });
    return { ...now, evidence: { ...now.evidence, values_hash }, graded_at, reused: false };
  };
  const notRerun = options.call ? tools.filter((tool) => fresh.has(tool.name) && keptFor(tool)) : [];
  const warnings = notRerun
    .slice(0, 1)
    .map(
      ({ name }) =>
        `${notRerun.length} kept an earlier pretest, since none could be run now. ${name}: ${fresh.get(name)?.reason}`,
    );
  return { resultFor, warnings, left_write };
}

function reuse({ pretest, reason, next_step, findings, evidence, graded_at }: Grade): Tested {
  const own = findings.filter(({ source }) => source === "pretest");
  return { pretest, reason, ...(next_step && { next_step }), findings: own, evidence, graded_at, reused: true };
}

async function runPretests(
  due: Tool[],
  neighbours: readonly Tool[],
  options: GradeOptions,
): Promise<{ fresh: Map<string, Pretest>; left_write?: Grading["left_write"] }> {
  const { call, values = {} } = options;
  if (!call) return { fresh: new Map(due.map(({ name }) => [name, toPretest({ code: "OFFLINE" })])) };
  const run = { ...options, call, values, throttle: createRateLimiter(options) };
  const isRead = ({ effect }: Tool) => effect === "read";
  const known = knownTools(neighbours, options);
  const reads = await pretestReads(due.filter(isRead), neighbours, known, run);
  const writes = await pretestWrites(
    due.filter((tool) => !isRead(tool)),
    known,
    run,
  );
  return { fresh: new Map([...reads, ...writes.pretests]), left_write: writes.left };
}
