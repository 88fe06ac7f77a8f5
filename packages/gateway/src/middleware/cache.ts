import { toFailure } from "@toolrail/error-shape";
import { fingerprint } from "@toolrail/idempotency";
import type { Outcome, Reply, Tool } from "@toolrail/schema-core";
import { jsonBytes } from "@toolrail/schema-core/calls";
import type { Middleware, ReadPlan, RequestContext } from "../pipeline/types.ts";
import { CACHE_LIMITS } from "../stores/cache.ts";

/** Answers a read from the cache, if its tool has `cache_seconds`. If the store fails, the API is asked. */
export const readCache: Middleware<ReadPlan> = async ({ context, tool, cacheKey }, next) => {
  const { namespace, cache_seconds: seconds } = tool;
  const cache = seconds && context.stores.cache;
  if (!cache) return next();
  const key = fingerprint([context.caller, tool, await cacheKey()]);
  const found = await cache.get(namespace, key).catch(() => undefined);
  if (found?.hit) {
    const { version: _, partial: __, ...reply } = found.hit.reply;
    return { ...reply, cached: true, age_seconds: Math.floor(found.hit.age_ms / 1000) };
  }

  const result = await next();
  if (found && result.ok && jsonBytes(result) <= CACHE_LIMITS.reply_bytes) {
    const entry = { namespace, key, generation: found.generation, reply: result as Reply, seconds };
    await cache.put(entry).catch(() => undefined);
  }
  return result;
};

/**
 * Runs a write, and drops its namespace's cached reads twice: before, in case the process dies, and after, for reads that
 * were made meanwhile. If the first drop fails the write is not sent, since later reads would get stale data.
 */
export async function invalidatingCache(
  context: RequestContext,
  tool: Tool,
  write: () => Promise<Outcome>,
): Promise<Outcome> {
  const drop = async () => context.stores.cache?.drop(tool.namespace);
  try {
    await drop();
  } catch (thrown) {
    const { error } = toFailure(thrown);
    const message = `The write was not sent, because cached reads could not be dropped: ${error.message}`;
    return { ok: false, delivery: "not_sent", error: { ...error, message, safe_to_retry: true } };
  }
  return write().finally(() => drop().catch(() => undefined));
}
