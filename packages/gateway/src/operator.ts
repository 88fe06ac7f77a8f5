import { failure } from "@toolrail/error-shape";
import { type Entry, type HistoryQuery, unknownWrite } from "@toolrail/idempotency";
import type { Args } from "@toolrail/schema-core";
import { shorten } from "@toolrail/schema-core/calls";
import { type Grade, type Staleness, stalenessOf } from "@toolrail/schema-core/catalog";
import { admitInner } from "./pipeline/admit.ts";
import { openLedger } from "./pipeline/ledger.ts";
import { REFUSED_SECONDS } from "./pipeline/refusals.ts";
import type { RequestContext } from "./pipeline/types.ts";
import { cutToSize } from "./present/cut.ts";
import { maskEntry } from "./secrets/ledger.ts";
import type { Approval, Decision } from "./stores/approvals.ts";
import type { Question, Result } from "./types.ts";

/** How long an approval lasts once it is given. */
const GRANTED_SECONDS = 60 * 60;
const MAX_REASON_LENGTH = 1000;
const MAX_KEPT_LENGTH = 20_000;
const MAX_KEPT_CALLS = 5;

/** A request that waits for a person. */
export type Pending = Pick<Approval, "id" | "caller" | "question" | "asked_at">;

/** A person's answer. With `secret`, it counts only if that is the approval's own. */
export type Answer = {
  id: string;
  granted: boolean;
  secret?: string;
  /** The person's name, for the list of decisions. */
  by?: string;
  /** Why it is refused. The caller is told when it sends the request again. */
  reason?: string;
  /** The caller has withdrawn the request, so no refusal is stored. */
  isWithdrawn?: boolean;
};

/** A decision as a person sees it. An approval that was not used in time has `expired`. */
export type Decided = Omit<Decision, "fingerprint" | "marks" | "state"> & { state: Decision["state"] | "expired" };

/** A stored grade, with the reason why it is out of date, if it is. */
export type StoredGrade = Grade & { stale?: Staleness };

/** The stored grades of the tools that are still in the catalog. */
export async function grades(
  context: RequestContext,
  { namespace }: { namespace?: string },
): Promise<Result<StoredGrade[]>> {
  const stored = await context.stores.grades.list(namespace);
  const byName = new Map(stored.map((grade) => [grade.name, grade]));
  const tools = await context.catalog.list({ namespace, accept: (name) => byName.has(name), limit: stored.length });
  const data = tools.flatMap((tool) => {
    const grade = byName.get(tool.name);
    const stale = grade && stalenessOf(grade, tool, context.settings.grading?.max_age_days);
    return grade ? { ...grade, ...(stale && { stale }) } : [];
  });
  return { ok: true, data };
}

export async function history(
  context: RequestContext,
  { whole, ...query }: HistoryQuery & { whole?: boolean },
): Promise<Result<Entry[]>> {
  if (whole) return { ok: true, data: await maskedHistory(context, query) };
  const { limit = 20 } = query;
  const entries = await maskedHistory(context, { ...query, limit: limit + 1 });
  const last = entries.length > limit ? entries[limit - 1] : undefined;
  return cutToSize(
    context,
    { ok: true, data: entries.slice(0, limit) },
    last && { kind: "history", query: { ...query, before: last.write_id } },
  );
}

async function maskedHistory(context: RequestContext, query: HistoryQuery): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const entry of await openLedger(context).history(query)) entries.push(await maskEntry(context.secrets, entry));
  return entries;
}

export async function find(context: RequestContext, { write_id }: { write_id: string }): Promise<Result<Entry>> {
  const data = await openLedger(context).find({ write_id });
  return data ? { ok: true, data: await maskEntry(context.secrets, data) } : unknownWrite(write_id);
}

export async function resolve(
  context: RequestContext,
  { write_id, outcome }: { write_id: string; outcome?: string },
): Promise<Result<Entry>> {
  const resolved = await openLedger(context).resolve(write_id, outcome);
  return resolved.ok ? { ok: true, data: await maskEntry(context.secrets, resolved.data) } : resolved;
}

export async function callable(context: RequestContext, { tool }: { tool: string }): Promise<Result<never>> {
  const admitted = await admitInner(context, tool);
  return admitted.ok ? { ok: true } : admitted;
}

export async function pending(context: RequestContext, { id }: { id?: string }): Promise<Result<Approval[]>> {
  const data = await context.stores.approvals.pending(id);
  return id !== undefined && data.length === 0 ? notPending(context, id) : { ok: true, data };
}

export async function waiting(context: RequestContext, which: { id?: string }): Promise<Result<Pending[]>> {
  const found = await pending(context, which);
  return found.ok
    ? { ok: true, data: found.data?.map(({ id, caller, question, asked_at }) => ({ id, caller, question, asked_at })) }
    : found;
}

export async function answer(
  context: RequestContext,
  { id, granted, secret, by, reason, isWithdrawn }: Answer,
): Promise<Result<Pending & { granted: boolean }>> {
  if (reason !== undefined && reason.length > MAX_REASON_LENGTH) {
    const message = `A reason has at most ${MAX_REASON_LENGTH} characters`;
    return failure("INVALID_ARGUMENT", message, "Shorten it.", { path: "reason" });
  }
  const [approval] = await context.stores.approvals.pending(id);
  const isOwn =
    approval && (secret === undefined || (secret === approval.secret && context.caller === approval.caller));
  if (!isOwn) return notPending(context, id);
  // The refusal is stored first, so that a retry in between is not taken for a new request. If somebody grants the
  // request at the same moment, using that grant lifts the refusal.
  if (!granted && !isWithdrawn)
    await context.stores.approvals.refuse(approval.caller, approval.marks ?? [approval.fingerprint], REFUSED_SECONDS);
  const { secret: _, marks, question, ...asked } = approval;
  const decision: Decision = {
    ...asked,
    question: shortenQuestion(question),
    // They serve only to find the reason again.
    marks: reason ? marks : undefined,
    state: granted ? "approved" : "refused",
    at: new Date().toISOString(),
    by,
    reason,
  };
  const seconds = granted ? GRANTED_SECONDS : 0;
  if (!(await context.stores.approvals.answer(id, seconds, isWithdrawn ? undefined : decision)))
    return notPending(context, id);
  return { ok: true, data: { id, caller: approval.caller, question: approval.question, granted } };
}

/** A decision is kept for a week and listed often, so of a very long question only the start is kept. */
function shortenQuestion(question: Question): Question {
  if (JSON.stringify(question).length <= MAX_KEPT_LENGTH) return question;
  const { calls, script, undoes } = question;
  return {
    undoes,
    calls: calls.slice(0, MAX_KEPT_CALLS).map((call) => ({ ...call, args: shorten(call.args) as Args })),
    script: script && { code: String(shorten(script.code)), other_writes: [] },
    warnings: [
      `Only the start of this request is kept. It had ${calls.length} ${calls.length > 1 ? "calls" : "call"}.`,
    ],
  };
}

export async function decisions(
  context: RequestContext,
  { limit = 20 }: { limit?: number },
): Promise<Result<Decided[]>> {
  const data = (await context.stores.approvals.decisions(limit)).map(
    ({ fingerprint: _, marks: __, ...each }): Decided => {
      const hasExpired = each.state === "approved" && Date.parse(each.at) + GRANTED_SECONDS * 1000 <= Date.now();
      return hasExpired ? { ...each, state: "expired" } : each;
    },
  );
  return { ok: true, data };
}

export async function withdraw({ stores }: RequestContext, { id }: { id: string }): Promise<Result<never>> {
  if (await stores.approvals.withdraw(id)) return { ok: true };
  const message = `${id.slice(0, 64)} is not an unused approval: it has been used or withdrawn, or has expired`;
  return failure("UNKNOWN_APPROVAL", message, "If it was used, its write is in the history.");
}

function notPending({ advice }: RequestContext, id: string) {
  return failure(
    "UNKNOWN_APPROVAL",
    `${id.slice(0, 64)} is not waiting: it has expired or been answered`,
    `${advice.cli ? "toolrail approve" : "operator.waiting"} lists those that are.`,
  );
}
