import { jsonBytes, jsonSizer } from "@toolrail/schema-core/calls";
import { yieldIfBusy } from "@toolrail/workers";

const STEP_BYTES = 256 * 1024;

/** `jsonBytes` for plain data, which lets other callers go on between short steps. */
export function measureInTurns(caller: string, data: unknown): Promise<number> {
  const sizeOf = jsonSizer(STEP_BYTES);
  let inThisStep = 0;
  async function measure(value: unknown): Promise<number> {
    if (typeof value !== "object" || value === null) return jsonBytes(value);
    let bytes = 1;
    // Each key and each value is followed by one character: a colon, a comma or the closing bracket.
    for (const member of Array.isArray(value) ? value : Object.entries(value).flatMap(unlessUndefined)) {
      const size = sizeOf(member);
      bytes += 1 + (size > STEP_BYTES ? await measure(member) : size);
      inThisStep += size;
      if (inThisStep < STEP_BYTES) continue;
      inThisStep = 0;
      await yieldIfBusy(caller);
    }
    return Math.max(2, bytes);
  }
  return measure(data);
}

const unlessUndefined = (field: [string, unknown]) => (field[1] === undefined ? [] : field);
