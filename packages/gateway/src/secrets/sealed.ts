import { isRecord } from "@toolrail/error-shape";
import type { SecretTracker } from "./tracker.ts";

/** Whether a stored value is the placeholder for an encrypted one. Stored data depends on this shape. */
export const isSealed = (value: unknown): value is { $sealed: string } =>
  isRecord(value) && typeof value.$sealed === "string";

/** `placeholder`, which is safe to read, with `value` encrypted inside it for the record `id`. */
export function seal<Placeholder extends object>(
  { cipher }: SecretTracker,
  value: unknown,
  id: string,
  placeholder: Placeholder,
) {
  return { ...placeholder, $sealed: cipher.encrypt(value, id) };
}

/** A stored value as it was before `seal`, or itself if it was stored in the clear. */
export function open<Value>(secrets: SecretTracker, stored: Value, id: string): Value {
  return isSealed(stored) ? secrets.decrypt(stored.$sealed, id) : stored;
}

/** Whether stored text came from a cipher, and so starts with a key's id, rather than being a plain hash. */
export const isKeyed = (text: string) => /^[\da-f]{8}\./.test(text);
