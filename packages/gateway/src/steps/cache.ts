import { type Failure, toFailure } from "@toolrail/error-shape";
import { fingerprint } from "@toolrail/idempotency";
import type { Outcome, Reply, Tool } from "@toolrail/schema-core";
import { jsonBytes } from "@toolrail/schema-core/calls";
import { CACHE_LIMITS } from "../stores/cache.ts";
import type { Scope, Success } from "../types.ts";

/** A reply, with what its result must say if it came from the cache. */
type Read = { ok: true; reply: Reply; fields?: Pick<Success, "cached" | "age_seconds"> };

/**
 * A read's reply, from the cache if its tool has a cache time. `request` is all else that the reply depends on: the
 * arguments and the account. If the store fails, the API is asked.
 */
export async function cachedRead(
  scope: Scope,
  tool: Tool,
  request: () => unknown,
  fetch: () => Promise<Reply | Failure>,
): Promise<Read | Failure> {
  const { cache } = scope.stores;
  const { namespace, cache_seconds: seconds } = tool;
  const key = cache && seconds && !scope.pretest && fingerprint([scope.caller, tool, request()]);
  const found = key ? await cache.get(namespace, key).catch(() => undefined) : undefined;
  if (found?.hit) {
    const fields = { cached: true as const, age_seconds: Math.floor(found.hit.age_ms / 1000) };
    return { ok: true, reply: found.hit.reply, fields };
  }

  const reply = await fetch();
  if (!reply.ok) return { ok: false, error: reply.error };
  if (key && found && jsonBytes(reply) <= CACHE_LIMITS.reply_bytes) {
    await cache.put({ namespace, key, generation: found.generation, reply, seconds }).catch(() => undefined);
  }
  return { ok: true, reply };
}

/**
 * Runs a write. The cache is dropped before it, in case the process dies, and after it, for reads made meanwhile. If it
 * cannot be dropped the write is not sent, since later reads would be given what it had replaced.
 */
export async function droppingCache(scope: Scope, tool: Tool, write: () => Promise<Outcome>): Promise<Outcome> {
  const drop = async () => scope.stores.cache?.drop(tool.namespace);
  try {
    await drop();
  } catch (thrown) {
    const { error } = toFailure(thrown);
    const message = `The write was not sent, because cached reads could not be dropped: ${error.message}`;
    return { ok: false, delivery: "not_sent", error: { ...error, message, safe_to_retry: true } };
  }
  return write().finally(() => drop().catch(() => undefined));
}
