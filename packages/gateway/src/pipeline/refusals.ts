// A refusal is remembered as hashes of what was refused, so that it is recognised in another request. The approval
// store calls them marks.
import { isRecord } from "@toolrail/error-shape";
import { fingerprint } from "@toolrail/idempotency";
import type { Args, Tool } from "@toolrail/schema-core";
import { referencesIn } from "@toolrail/schema-core/calls";
import type { RequestContext } from "./types.ts";

/** How long a refusal stands, unless a person allows the call after all. */
export const REFUSED_SECONDS = 60 * 60;
/** A refused call with more values than this is taken to name any object. */
const MAX_VALUES = 1000;

/** A call that needs a person. */
export type ConfirmableCall = { tool: Tool; args: Args };

/** Hashes of exactly these calls. Calls with references are left out, since their values differ in each batch. */
export function callHashes(calls: ConfirmableCall[]): string[] {
  return calls
    .filter(({ args }) => referencesIn(args).length === 0)
    .map(({ tool, args }) => fingerprint([tool.name, asText(args)]));
}

/** Hashes of the objects that these calls may name. */
export function objectHashes(calls: ConfirmableCall[]): string[] {
  return calls.flatMap(({ tool, args }) => {
    const values = valueHashes(tool, args);
    return referencesIn(args).length > 0 || values.length > MAX_VALUES ? anyObjectHash(tool) : values;
  });
}

/**
 * Whether one of these calls was refused, or may reach the object of one that was: the refused call could have used
 * another tool or more arguments, but it held all the values that this one requires.
 */
export async function matchesRefusal({ caller, stores }: RequestContext, calls: ConfirmableCall[]): Promise<boolean> {
  const sets = calls.flatMap((call) => {
    const { tool, args } = call;
    const required = Array.isArray(tool.input.required) ? tool.input.required.map((name) => args[name]) : [];
    return [callHashes([call]), [anyObjectHash(tool)], valueHashes(tool, required.length > 0 ? required : args)];
  });
  const refused = new Set(await stores.approvals.refused(caller, sets.flat()));
  return sets.some((marks) => marks.length > 0 && marks.every((mark) => refused.has(mark)));
}

const anyObjectHash = ({ namespace }: Tool) => fingerprint([namespace]);

/** A value may be a password, so its hash has too few bits to confirm a guess. A false match only asks a person. */
function valueHashes({ namespace }: Tool, value: unknown): string[] {
  return leaves(value).map((leaf) => fingerprint([namespace, leaf]).slice(0, 4));
}

function leaves(value: unknown): string[] {
  if (value === undefined || value === null) return [];
  return typeof value === "object" ? Object.values(value).flatMap(leaves) : [String(value)];
}

/** The id 7 and the id "7" name the same object. */
function asText(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(asText);
  if (!isRecord(value)) return String(value);
  return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, asText(inner)]));
}
