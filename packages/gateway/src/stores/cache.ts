import type { Reply } from "@toolrail/schema-core";
import { jsonBytes } from "@toolrail/schema-core/calls";

/** Past these limits, the oldest replies are evicted. A reply over `reply_bytes` is not kept at all. */
export const CACHE_LIMITS = { replies: 1000, bytes: 32 * 2 ** 20, reply_bytes: 2 ** 20 };

/** Keeps the replies of reads. Each drop raises the namespace's generation, so a read that overlapped a write is not stored. */
export type CacheStore = {
  get(namespace: string, key: string): Promise<{ generation: number; hit?: { reply: Reply; age_ms: number } }>;
  /** Does nothing if the namespace has been dropped since `get` gave this generation. */
  put(entry: { namespace: string; key: string; generation: number; reply: Reply; seconds: number }): Promise<void>;
  /** Forgets every caller's replies in a namespace. */
  drop(namespace: string): Promise<void>;
};

/** A cache that lasts as long as the process. */
export function memoryCache(): CacheStore {
  const generations = new Map<string, number>();
  const entries = new Map<string, { generation: number; reply: Reply; bytes: number; at: number; seconds: number }>();
  const generationOf = (namespace: string) => generations.get(namespace) ?? 0;
  let total = 0;
  const remove = (key: string) => {
    total -= entries.get(key)?.bytes ?? 0;
    entries.delete(key);
  };

  return {
    async get(namespace, key) {
      const generation = generationOf(namespace);
      const entry = entries.get(key);
      const age_ms = Date.now() - (entry?.at ?? 0);
      const isFresh = entry?.generation === generation && age_ms >= 0 && age_ms < entry.seconds * 1000;
      return isFresh ? { generation, hit: { reply: structuredClone(entry.reply), age_ms } } : { generation };
    },
    async put({ namespace, key, generation, reply, seconds }) {
      if (generation !== generationOf(namespace)) return;
      remove(key);
      const bytes = jsonBytes(reply);
      entries.set(key, { generation, reply: structuredClone(reply), bytes, at: Date.now(), seconds });
      total += bytes;
      for (const oldest of entries.keys()) {
        if (entries.size <= CACHE_LIMITS.replies && total <= CACHE_LIMITS.bytes) break;
        remove(oldest);
      }
    },
    drop: async (namespace) => void generations.set(namespace, generationOf(namespace) + 1),
  };
}
