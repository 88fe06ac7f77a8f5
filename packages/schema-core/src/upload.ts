import { isRecord } from "@toolrail/error-shape";

/** Bytes that are read as they are sent. It holds a function, so no caller's JSON can pass for one. */
export type Upload = { size: number; filename?: string; open(): AsyncIterable<Buffer> };

/** Whether a value is an `Upload`. */
export function isUpload(value: unknown): value is Upload {
  return isRecord(value) && typeof value.open === "function";
}
