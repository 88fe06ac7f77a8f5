import { failure } from "@toolrail/error-shape";
import { type Entry, type HistoryQuery, unknownWrite } from "@toolrail/idempotency";
import { type Grade, type Staleness, stalenessOf } from "@toolrail/schema-core/catalog";
import { firstPart } from "./continue.ts";
import { maskEntry } from "./secrets/ledger.ts";
import { admitInner } from "./steps/admit.ts";
import { ledgerOf } from "./steps/record.ts";
import { REFUSED_SECONDS } from "./steps/refusals.ts";
import type { Approval } from "./stores/approvals.ts";
import type { Result, Scope } from "./types.ts";

/** How long an approval lasts once it is given. */
const GRANTED_SECONDS = 60 * 60;

/** A request that waits for a person. */
export type Pending = Pick<Approval, "id" | "caller" | "question">;

/** A person's answer. With `secret`, it counts only if that is the approval's own. */
export type Answer = {
  id: string;
  granted: boolean;
  secret?: string;
  /** Its caller no longer wants it, which is not a refusal. */
  isWithdrawn?: boolean;
};

/** A stored grade, with why it no longer vouches for its tool, if it does not. */
export type KeptGrade = Grade & { stale?: Staleness };

/** Without those of tools that have left the catalog. */
export async function grades(scope: Scope, { namespace }: { namespace?: string }): Promise<Result<KeptGrade[]>> {
  const stored = await scope.stores.grades.list(namespace);
  const byName = new Map(stored.map((grade) => [grade.name, grade]));
  const tools = await scope.catalog.list({ namespace, accept: (name) => byName.has(name), limit: stored.length });
  const data = tools.flatMap((tool) => {
    const grade = byName.get(tool.name);
    const stale = grade && stalenessOf(grade, tool, scope.settings.grading?.max_age_days);
    return grade ? { ...grade, ...(stale && { stale }) } : [];
  });
  return { ok: true, data };
}

export async function history(
  scope: Scope,
  { whole, ...query }: HistoryQuery & { whole?: boolean },
): Promise<Result<Entry[]>> {
  if (whole) return { ok: true, data: await maskedHistory(scope, query) };
  const { limit = 20 } = query;
  const entries = await maskedHistory(scope, { ...query, limit: limit + 1 });
  const last = entries.length > limit ? entries[limit - 1] : undefined;
  return firstPart(
    scope,
    { ok: true, data: entries.slice(0, limit) },
    last && { kind: "history", query: { ...query, before: last.write_id } },
  );
}

async function maskedHistory(scope: Scope, query: HistoryQuery): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const entry of await ledgerOf(scope).history(query)) entries.push(await maskEntry(scope.secrets, entry));
  return entries;
}

export async function find(scope: Scope, { write_id }: { write_id: string }): Promise<Result<Entry>> {
  const data = await ledgerOf(scope).find({ write_id });
  return data ? { ok: true, data: await maskEntry(scope.secrets, data) } : unknownWrite(write_id);
}

export async function resolve(
  scope: Scope,
  { write_id, outcome }: { write_id: string; outcome?: string },
): Promise<Result<Entry>> {
  const resolved = await ledgerOf(scope).resolve(write_id, outcome);
  return resolved.ok ? { ok: true, data: await maskEntry(scope.secrets, resolved.data) } : resolved;
}

export async function callable(scope: Scope, { tool }: { tool: string }): Promise<Result<never>> {
  const admitted = await admitInner(scope, tool);
  return admitted.ok ? { ok: true } : admitted;
}

export async function pending(scope: Scope, { id }: { id?: string }): Promise<Result<Approval[]>> {
  const data = await scope.stores.approvals.pending(id);
  return id !== undefined && data.length === 0 ? notPending(id) : { ok: true, data };
}

export async function waiting(scope: Scope, which: { id?: string }): Promise<Result<Pending[]>> {
  const found = await pending(scope, which);
  return found.ok
    ? { ok: true, data: found.data?.map(({ id, caller, question }) => ({ id, caller, question })) }
    : found;
}

export async function answer(
  scope: Scope,
  { id, granted, secret, isWithdrawn }: Answer,
): Promise<Result<Pending & { granted: boolean }>> {
  const [approval] = await scope.stores.approvals.pending(id);
  const isOwn = approval && (secret === undefined || (secret === approval.secret && scope.caller === approval.caller));
  if (!isOwn) return notPending(id);
  // First, so that a retry in between is not taken for a new request. A grant that wins the race lifts it when used.
  if (!granted && !isWithdrawn)
    await scope.stores.approvals.refuse(approval.caller, approval.marks ?? [approval.fingerprint], REFUSED_SECONDS);
  if (!(await scope.stores.approvals.answer(id, granted ? GRANTED_SECONDS : 0))) return notPending(id);
  return { ok: true, data: { id, caller: approval.caller, question: approval.question, granted } };
}

function notPending(id: string) {
  return failure(
    "UNKNOWN_APPROVAL",
    `${id.slice(0, 64)} is not waiting: it has expired or been answered`,
    "toolrail approve lists those that are.",
  );
}
