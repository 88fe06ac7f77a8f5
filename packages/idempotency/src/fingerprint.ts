import { createHash } from "node:crypto";
import { isRecord } from "@toolrail/error-shape";

/** A hash of JSON data that does not depend on the order of its keys. */
export function fingerprint(value: unknown): string {
  return createHash("sha256")
    .update(JSON.stringify([value], canonical))
    .digest("base64url");
}

function canonical(_: string, value: unknown): unknown {
  if (typeof value === "bigint") return String(value);
  // JSON writes each of these as {}, which would make different arguments look the same.
  if (value instanceof Map || value instanceof Set)
    throw new TypeError("Arguments must be JSON data, not a Map or a Set");
  return isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}
