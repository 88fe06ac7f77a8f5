import { failure } from "@toolrail/error-shape";
import { type Entry, type HistoryQuery, unknownWrite } from "@toolrail/idempotency";
import { type Grade, type Staleness, stalenessOf } from "@toolrail/schema-core/catalog";
import { admitInner } from "./pipeline/admit.ts";
import { openLedger } from "./pipeline/ledger.ts";
import { REFUSED_SECONDS } from "./pipeline/refusals.ts";
import type { RequestContext } from "./pipeline/types.ts";
import { cutToSize } from "./present/cut.ts";
import { maskEntry } from "./secrets/ledger.ts";
import type { Approval } from "./stores/approvals.ts";
import type { Result } from "./types.ts";

/** How long an approval lasts once it is given. */
const GRANTED_SECONDS = 60 * 60;

/** A request that waits for a person. */
export type Pending = Pick<Approval, "id" | "caller" | "question">;

/** A person's answer. With `secret`, it counts only if that is the approval's own. */
export type Answer = {
  id: string;
  granted: boolean;
  secret?: string;
  /** The caller has withdrawn the request, so no refusal is stored. */
  isWithdrawn?: boolean;
};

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
    ? { ok: true, data: found.data?.map(({ id, caller, question }) => ({ id, caller, question })) }
    : found;
}

export async function answer(
  context: RequestContext,
  { id, granted, secret, isWithdrawn }: Answer,
): Promise<Result<Pending & { granted: boolean }>> {
  const [approval] = await context.stores.approvals.pending(id);
  const isOwn =
    approval && (secret === undefined || (secret === approval.secret && context.caller === approval.caller));
  if (!isOwn) return notPending(context, id);
  // The refusal is stored first, so that a retry in between is not taken for a new request. If somebody grants the
  // request at the same moment, using that grant lifts the refusal.
  if (!granted && !isWithdrawn)
    await context.stores.approvals.refuse(approval.caller, approval.marks ?? [approval.fingerprint], REFUSED_SECONDS);
  if (!(await context.stores.approvals.answer(id, granted ? GRANTED_SECONDS : 0))) return notPending(context, id);
  return { ok: true, data: { id, caller: approval.caller, question: approval.question, granted } };
}

function notPending({ advice }: RequestContext, id: string) {
  return failure(
    "UNKNOWN_APPROVAL",
    `${id.slice(0, 64)} is not waiting: it has expired or been answered`,
    `${advice.cli ? "toolrail approve" : "operator.waiting"} lists those that are.`,
  );
}
