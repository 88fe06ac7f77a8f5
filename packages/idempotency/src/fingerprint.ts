import { hash } from "node:crypto";
import { isRecord } from "@toolrail/error-shape";
import { refuseOpaque } from "./json.ts";

/** A hash of JSON data that does not depend on the order of its keys. Throws `INVALID_ARGUMENT` for a `Map` or the like. */
export function fingerprint(value: unknown): string {
  return hash("sha256", JSON.stringify([value], canonical), "base64url");
}

function canonical(key: string, value: unknown): unknown {
  if (typeof value === "bigint") return String(value);
  refuseOpaque(value, key);
  if (!isRecord(value)) return value;
  const keys = Object.keys(value);
  const isInOrder = keys.every((name, index) => index === 0 || (keys[index - 1] as string) < name);
  return isInOrder ? value : Object.fromEntries(keys.sort().map((name) => [name, value[name]]));
}
