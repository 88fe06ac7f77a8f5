import { isRecord } from "@toolrail/error-shape";
import { ITEMS, NOT_ITEMS, normalize } from "./names.ts";

/**
 * The list in a reply. It is `doubtful` if it may be an ordinary field, and `ambiguous` if another list is as likely.
 */
export type List = { items: unknown[]; holder?: unknown; confidence: "sure" | "doubtful" | "ambiguous" };

type Candidate = { name: string; items: unknown[]; holder: unknown };

const MAX_WRAPPERS = 5;

/**
 * Finds the list in a reply: the reply itself, or the likeliest array inside it. A `path` such as `/tickets` may name
 * it.
 */
export function findList(data: unknown, path: string, depth = 0): List | undefined {
  if (Array.isArray(data)) return { items: data, confidence: "sure" };
  if (!isRecord(data)) return undefined;
  const own = listsIn(data);
  const inner = Object.values(data).filter(isRecord).flatMap(listsIn);
  const all = [...own, ...inner];
  if (all.length === 0 && depth < MAX_WRAPPERS) {
    // Such as GraphQL's `data.repository.issues.nodes`.
    const wrappers = Object.entries(data).filter(([key, value]) => isRecord(value) && key !== "extensions");
    const isWrapper = wrappers.length === 1 && idOf(data) === undefined;
    return isWrapper ? findList(wrappers[0]?.[1], path, depth + 1) : undefined;
  }
  const resource = normalize(/(\w+)(?:\.json)?\/?(?:\?|$)/.exec(path)?.[1] ?? "");
  const named =
    own.find(hasUsualName) ??
    all.find(({ name }) => name === resource) ??
    (own.some(holdsObjects) ? undefined : inner.find(hasUsualName));
  if (named) return { ...named, confidence: "sure" };

  const ofObjects = all.filter(holdsObjects);
  const candidates = ofObjects.length > 0 ? ofObjects : all.filter(({ items }) => items.length > 0);
  const best = candidates.sort((a, b) => b.items.length - a.items.length)[0] ?? all[0];
  if (candidates.length > 1) return best && { ...best, confidence: "ambiguous" };
  return best && { ...best, confidence: ofObjects.length > 0 ? "sure" : "doubtful" };
}

/** Returns an item's id, under any of the usual field names. */
export function idOf(item: unknown): unknown {
  return isRecord(item) ? (item.id ?? item.Id ?? item.ID ?? item._id ?? item.uuid ?? undefined) : undefined;
}

/** The items of an array, or of an object that holds records under their own ids. */
export function itemsOf(value: unknown): unknown[] | undefined {
  if (!isRecord(value)) return Array.isArray(value) ? value : undefined;
  const keys = Object.keys(value);
  return keys.length > 0 && keys.every((key) => String(idOf(value[key])) === key) ? Object.values(value) : undefined;
}

function listsIn(holder: Record<string, unknown>): Candidate[] {
  return Object.entries(holder)
    .flatMap(([key, value]) => {
      const items = itemsOf(value);
      return items ? [{ name: normalize(key), items, holder }] : [];
    })
    .filter(({ name }) => !NOT_ITEMS.includes(name));
}

function hasUsualName({ name }: Candidate): boolean {
  return ITEMS.includes(name);
}

function holdsObjects({ items }: Candidate): boolean {
  return isRecord(items[0]);
}
