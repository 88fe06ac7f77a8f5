import { isRecord } from "@toolrail/error-shape";
import { ITEMS, NOT_ITEMS, normalize } from "./names.ts";

/** The list in a reply. It is `doubtful` if it may be a mere field, and `contested` if another is as likely. */
export type List = { items: unknown[]; holder?: unknown; standing: "sure" | "doubtful" | "contested" };

type Candidate = { name: string; items: unknown[]; holder: unknown };

const MAX_WRAPPERS = 5;

/** The reply itself, or the likeliest list in it or below it. `path` may name it, as `/tickets` does. */
export function findList(data: unknown, path: string, depth = 0): List | undefined {
  if (Array.isArray(data)) return { items: data, standing: "sure" };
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
  if (named) return { ...named, standing: "sure" };

  const ofObjects = all.filter(holdsObjects);
  const rivals = ofObjects.length > 0 ? ofObjects : all.filter(({ items }) => items.length > 0);
  const best = rivals.sort((a, b) => b.items.length - a.items.length)[0] ?? all[0];
  if (rivals.length > 1) return best && { ...best, standing: "contested" };
  return best && { ...best, standing: ofObjects.length > 0 ? "sure" : "doubtful" };
}

/** What an item is known by. */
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
