import { isRecord } from "@toolrail/error-shape";
import { fingerprint } from "@toolrail/idempotency";
import { parseJson } from "@toolrail/schema-core";
import { passedLimit } from "@toolrail/schema-core/calls";
import type { Part } from "../model/types.ts";
import type { Call } from "./types.ts";

const MAX_DEPTH = 100;

/** A use of one of the catalog's tools. */
export type ToolUse = { tool: string; args: unknown };

/** The calls of a turn, in order. */
export function parseCalls({ turn, parts }: { turn: number; parts: Part[] }): Call[] {
  return parts
    .filter((part) => part.type === "call")
    .map(({ name, input }, position) => ({ turn, position, name, input: parseObject(input.trim() || "{}") ?? input }));
}

function parseObject(text: string): Record<string, unknown> | undefined {
  try {
    const value = parseJson(text);
    return isRecord(value) && !passedLimit(value, { depth: MAX_DEPTH }) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The catalog tools that a call would run: one, a batch's, or none. */
export function toolUses({ name, input }: Call): ToolUse[] {
  const isDryRun = typeof input !== "string" && input.dry_run && input.dry_run !== "false";
  return isDryRun ? [] : namedToolUses({ name, input });
}

/** The catalog tools that a call names, even in a dry run. */
export function namedToolUses({ name, input }: Pick<Call, "name" | "input">): ToolUse[] {
  if (typeof input === "string" || !["read", "call", "batch"].includes(name)) return [];
  const ops = name === "batch" ? parsed(input.ops) : [input];
  return (Array.isArray(ops) ? ops : [])
    .map(parsed)
    .filter(isRecord)
    .flatMap(({ tool, args }) => (typeof tool === "string" ? { tool, args: parsed(args) ?? {} } : []));
}

/** The gateway takes an object or a list as JSON text too. */
const parsed = (value: unknown) => (typeof value === "string" ? parseObject(`{"value":${value}}`)?.value : value);

/** Returns a hash that is equal for calls which make the same request, whatever their spelling or key. */
export function callFingerprint(call: Call): string {
  const uses = toolUses(call);
  return fingerprint(uses.length > 0 ? [call.name === "batch", uses] : [call.name, call.input]);
}
