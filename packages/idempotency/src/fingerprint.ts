import { createHash } from "node:crypto";
import { isRecord } from "@toolrail/error-shape";
import { refuseOpaque } from "./json.ts";

/** A hash of JSON data that does not depend on the order of its keys. Throws `INVALID_ARGUMENT` for a `Map` or the like. */
export function fingerprint(value: unknown): string {
  return createHash("sha256")
    .update(JSON.stringify([value], canonical))
    .digest("base64url");
}

function canonical(key: string, value: unknown): unknown {
  if (typeof value === "bigint") return String(value);
  refuseOpaque(value, key);
  return isRecord(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
}
