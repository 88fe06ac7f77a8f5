import { isRecord } from "@toolrail/error-shape";
import { type Json, memoize } from "../values.ts";

/** Stands in a bundle for what a reference points to, when that was not read. Its value says why. */
export const UNRESOLVED = "x-toolrail-unresolved";

const MOST_HOPS = 64;

export type Reference = Json & { $ref: string };

/** A document, and the way through its references. Neither function reads a file; both throw on a broken reference. */
export type Api = {
  root: Json;
  /** What one reference points to. */
  target(reference: string): unknown;
  /** `value`, or what it refers to in the end, under any keys that stand beside the reference. */
  follow(value: unknown): unknown;
};

export const isReference = (value: unknown): value is Reference => isRecord(value) && typeof value.$ref === "string";

export function openApi(root: Json): Api {
  const locate = (reference: string, budget: { hops: number }): unknown => {
    if (budget.hops-- === 0) throw new Error(`$ref ${reference} leads round in a circle`);
    if (!/^#(\/|$)/.test(reference)) throw new Error(`$ref ${reference} is not a JSON pointer into the document`);
    let place: unknown = root;
    for (const step of pointerSteps(reference.slice(1))) {
      while (isReference(place) && !Object.hasOwn(place, step)) place = locate(place.$ref, budget);
      place = childOf(place, step);
    }
    if (place === undefined) throw new Error(`$ref ${reference} points to nothing`);
    if (isRecord(place) && UNRESOLVED in place) throw new Error(String(place[UNRESOLVED]));
    return place;
  };
  const target = memoize((reference: string) => locate(reference, { hops: MOST_HOPS }));

  const follow = (value: unknown, hops = MOST_HOPS): unknown => {
    if (!isReference(value)) return value;
    if (hops === 0) throw new Error(`$ref ${value.$ref} leads round in a circle`);
    const found = follow(target(value.$ref), hops - 1);
    if (!isRecord(found) || Object.keys(value).length === 1) return found;
    const { $ref: _, ...beside } = value;
    return { ...found, ...beside };
  };
  return { root, target, follow: (value) => follow(value) };
}

/** The result of `read`, for a part that an operation can do without if it is broken. */
export function ifReadable<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function pointerSteps(pointer: string): string[] {
  const [, ...steps] = pointer.split("/");
  // Authors often leave a `%` unescaped.
  const decode = (step: string) => ifReadable(() => decodeURIComponent(step)) ?? step;
  return steps.map((step) => decode(step).replaceAll("~1", "/").replaceAll("~0", "~"));
}

export function childOf(parent: unknown, key: string): unknown {
  return typeof parent === "object" && parent !== null && Object.hasOwn(parent, key)
    ? Reflect.get(parent, key)
    : undefined;
}
