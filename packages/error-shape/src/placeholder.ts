import { isRecord } from "./schema-view.ts";

/** Stands for a value that only the caller can know. A call that holds one is refused. */
export type Placeholder = { $fill: string };

/** A placeholder whose hint says what belongs in its place. */
export function placeholder(hint: string): Placeholder {
  return { $fill: hint };
}

/** Whether `value` is a placeholder. */
export function isPlaceholder(value: unknown): value is Placeholder {
  return isRecord(value) && Object.hasOwn(value, "$fill");
}

/** Whether there is a placeholder anywhere in `value`. */
export function holdsPlaceholder(value: unknown): boolean {
  return isPlaceholder(value) || (typeof value === "object" && Object.values(value ?? {}).some(holdsPlaceholder));
}
