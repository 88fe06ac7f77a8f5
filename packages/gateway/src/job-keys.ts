// The hashes here are part of stored keys. If one changed, the writes of a running job would stop replaying.
import { isRecord } from "@toolrail/error-shape";
import { fingerprint, type WriteRecord } from "@toolrail/idempotency";
import type { Reply, Tool } from "@toolrail/schema-core";
import { checkFairly } from "./heavy/offload.ts";
import type { Handler, RequestContext } from "./pipeline/types.ts";
import { cutToSize } from "./present/cut.ts";
import { applySelect } from "./present/select.ts";
import type { BatchRequest, CallRequest, Job, Result, ScriptRequest } from "./types.ts";

type Request = CallRequest | BatchRequest | ScriptRequest;

/** The only keys of a model that count in a job. It makes up the others anew each time that it is asked. */
const REPEAT_KEY = /^repeat-(\d{1,6})$/;
const MAX_LATER_WRITES = 1000;

/** A key of the job, with the write that already has it. */
type JobKey = { key: string; record?: WriteRecord };

/** Makes a handler take its idempotency key from the context's job, if there is one. */
export function withJobKey<Given extends Request>(handle: Handler<Given, unknown>): Handler<Given, unknown> {
  return async (context, request) => {
    const { job } = context;
    const found = job && !request.dry_run && (await findJobKey(context, job, request));
    if (!found) return handle(context, request);
    const result = await handle(context, { ...request, idempotency_key: found.key });
    if (result.ok && result.replayed) {
      const warning = `This job had already made this write, so nothing was sent. Only if another one is meant, send it with idempotency_key repeat-${repeatNumber(request) + 1}.`;
      return { ...result, warnings: [...(result.warnings ?? []), warning] };
    }
    const isStale = !result.ok && result.error.code === "IDEMPOTENCY_KEY_STALE";
    return (isStale && found.record && (await replayRemoved(context, job, request, found.record))) || result;
  };
}

/**
 * A key is made of the job, what is asked, and a count of the identical writes that the job is done with. Neither the
 * order of calls nor their ids are part of it, since a model that is asked again changes both. A read has no key.
 */
export async function findJobKey(context: RequestContext, job: Job, request: Request): Promise<JobKey | undefined> {
  const { caller, stores } = context;
  // A corrected script goes on with its earlier run by naming it.
  const named = "code" in request && request.idempotency_key?.startsWith("w_") && request.idempotency_key;
  const continued = named && (await stores.ledger.get(named));
  if (continued && continued.caller === caller) return { key: continued.id, record: continued };

  const hash = await hashRequest(context, request);
  if (!hash) return undefined;
  for (let count = 1; ; count++) {
    const key = `${keyPrefix(job)}${hash}:${repeatNumber(request)}:${count}`;
    const record = await stores.ledger.getByKey(caller, key);
    if (!record || !(await isDoneWith(context, job, record))) return { key, record };
  }
}

/**
 * Runs a script. In a job, its key comes from its code, so a correction has another key. The ledger is told which earlier
 * scripts it may continue, if it starts with one of their writes.
 */
export const runInJob = withJobKey((context, request: ScriptRequest) => {
  const { job } = context;
  if (!job) return context.runScript(context, request);
  const repeatIn = (key = "") => key.split(":")[3];
  const mayCorrect = async (earlier: WriteRecord) =>
    earlier.key?.startsWith(keyPrefix(job)) === true &&
    repeatIn(earlier.key) === repeatIn(request.idempotency_key) &&
    !(await isDoneWith(context, job, earlier));
  return context.runScript(context, request, (pipeline) => ({
    ...pipeline,
    session: (named, work) => pipeline.session({ ...named, mayCorrect }, work),
  }));
});

const keyPrefix = ({ id }: Job) => `job:${fingerprint(id).slice(0, 16)}:`;

const repeatNumber = ({ idempotency_key }: Request) => Number(REPEAT_KEY.exec(String(idempotency_key))?.[1] ?? 1);

async function hashRequest(context: RequestContext, request: Request): Promise<string | undefined> {
  if ("code" in request) return fingerprint(["run", request.code]).slice(0, 16);
  const given: unknown[] = "ops" in request ? [request.ops].flat() : [request];
  const secrets = context.secrets.fork();
  const [plain, masked]: [unknown[], unknown[]] = [[], []];
  let isWrite = "ops" in request;
  for (const op of given) {
    const { tool: name, args: sent = {}, handle } = isRecord(op) ? op : { tool: undefined };
    const tool = typeof name === "string" ? await context.catalog.lookup(name) : undefined;
    if (!tool) return undefined;
    // Two spellings of the same arguments must get the same key.
    const checked = await checkFairly(context.caller, tool, sent);
    const args = checked.ok ? checked.args : sent;
    await secrets.load([tool.name]);
    plain.push(args);
    masked.push([tool.name, secrets.mask(args, { tool: tool.name, side: "input" }), handle]);
    isWrite ||= tool.effect !== "read";
  }
  // A key is stored in the clear, so it has too few bits of a secret to confirm a guess at it.
  return isWrite ? fingerprint(["ops" in request, masked]).slice(0, 16) + fingerprint(plain).slice(0, 4) : undefined;
}

/**
 * Whether asking for this write again means a new one: it changed nothing, or the conversation has seen it and then
 * made a write that may have reversed it. A retry starts with an earlier conversation, which has seen neither.
 */
async function isDoneWith(context: RequestContext, { seen = [] }: Job, record: WriteRecord): Promise<boolean> {
  const { id, state, error } = record;
  if (state === "rejected" || (state === "undone" && error)) return true;
  const position = seen.lastIndexOf(id);
  if (position < 0) return false;
  if (state !== "succeeded") return state === "undone";
  const later = seen.slice(position + 1);
  if (later.length > 0 && (await listTools(context, record)).every(isHarmlessToRepeat)) return true;
  for (const laterId of later) {
    const write = await context.stores.ledger.get(laterId);
    if (write && (await mayReverse(context, write))) return true;
  }
  return false;
}

/** Such a write sets a state, which any later write may have changed. Sending it again adds nothing. */
function isHarmlessToRepeat(tool: Tool | undefined): boolean {
  if (!tool) return false;
  const { effect, binding, undo = [] } = tool;
  const method = "method" in binding ? String(binding.method) : "";
  return effect === "read" || /^(PUT|PATCH|DELETE)$/.test(method) || undo.some(({ kind }) => kind === "update");
}

async function mayReverse(context: RequestContext, record: WriteRecord): Promise<boolean> {
  if (record.state !== "succeeded") return false;
  const isRemoval = (tool?: Tool) => tool?.effect === "destructive" || Object(tool?.binding).method === "DELETE";
  return (await listTools(context, record)).some(isRemoval);
}

function listTools({ catalog }: RequestContext, record: WriteRecord): Promise<(Tool | undefined)[]> {
  const names = new Set((record.ops ?? [record]).map(({ tool }) => tool));
  return Promise.all([...names].map((name) => catalog.lookup(name, { isInner: true })));
}

/** A job that created an object and deleted it must get the same reply on a retry, or it could not reach its later steps. */
async function replayRemoved(
  context: RequestContext,
  job: Job,
  request: Request,
  record: WriteRecord,
): Promise<Result | undefined> {
  const tool = await context.catalog.lookup(record.tool);
  const reply = record.reply?.data as Reply | undefined;
  if (!tool || !reply || record.ops) return undefined;
  const query = { caller: context.caller, after: record.id, parent: null, limit: MAX_LATER_WRITES };
  for (const later of await context.stores.ledger.list(query)) {
    if (!later.key?.startsWith(keyPrefix(job)) || !(await mayReverse(context, later))) continue;
    const { data } = await applySelect(context.caller, tool, reply, "select" in request ? request.select : undefined);
    const warning =
      "This job had already made this write, so nothing was sent. Its object is gone now, and the job has deleted something since.";
    const fields = { write_id: record.id, undoable: false, replayed: true, warnings: [warning] };
    return cutToSize(context, { ok: true, status: reply.status, data, ...fields });
  }
  return undefined;
}
