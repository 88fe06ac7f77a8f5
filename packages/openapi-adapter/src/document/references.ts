import { isRecord } from "@toolrail/error-shape";
import { type Json, memoize } from "../values.ts";
import { type Budget, createBudget, STEP_BYTES } from "./budget.ts";

/** In a bundle, this key marks the target of a reference that was not read. Its value gives the reason. */
export const UNRESOLVED = "x-toolrail-unresolved";

const MAX_HOPS = 64;

export type Reference = Json & { $ref: string };

/**
 * A document with functions that resolve its references. Neither reads a file, and both throw on a broken reference.
 */
export type ApiDocument = Budget & {
  root: Json;
  /** What one reference points to. */
  target(reference: string): unknown;
  /** Follows references to the final value. Sibling keys of a `$ref` override those of its target. */
  follow(value: unknown): unknown;
};

export const isReference = (value: unknown): value is Reference => isRecord(value) && typeof value.$ref === "string";

export function createApiDocument(root: Json): ApiDocument {
  const budget = createBudget(root);
  const locate = (reference: string, left: { hops: number }): unknown => {
    if (left.hops-- === 0) throw circularReference(reference);
    if (!/^#(\/|$)/.test(reference)) throw new Error(`$ref ${reference} names no $anchor in the document`);
    let place: unknown = root;
    for (const step of pointerSteps(reference.slice(1))) {
      while (isReference(place) && !Object.hasOwn(place, step)) place = locate(place.$ref, left);
      place = childOf(place, step);
    }
    if (place === undefined) throw new Error(`$ref ${reference} points to nothing`);
    if (isRecord(place) && UNRESOLVED in place) throw new Error(String(place[UNRESOLVED]));
    return place;
  };
  const target = memoize((reference: string) => locate(reference, { hops: MAX_HOPS }));

  const follow = (value: unknown, hops = MAX_HOPS): unknown => {
    budget.spend(STEP_BYTES);
    if (!isReference(value)) return value;
    if (hops === 0) throw circularReference(value.$ref);
    const found = follow(target(value.$ref), hops - 1);
    if (!isRecord(found) || Object.keys(value).length === 1) return found;
    const { $ref: _, ...beside } = value;
    return { ...found, ...beside };
  };
  return { ...budget, root, target, follow: (value) => follow(value) };
}

const circularReference = (reference: string) =>
  new Error(`$ref ${reference} leads round in a circle, or through more than ${MAX_HOPS} references`);

/** Returns the result of `read`, or undefined if it throws. It is for parts that an operation can do without. */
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
