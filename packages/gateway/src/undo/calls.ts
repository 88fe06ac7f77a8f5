import { viewSchema } from "@toolrail/error-shape";
import {
  type Args,
  type CallTemplate,
  checkArguments,
  resolveReferences,
  type Tool,
  toPlainJson,
} from "@toolrail/schema-core";
import { admit } from "../steps/admit.ts";
import { execute, orThrow } from "../steps/execute.ts";
import { lookUp } from "../steps/look-up.ts";
import type { Scope } from "../types.ts";

/** A call with nothing left to fill in, as plain data. */
export type Call = { tool: string; args: Args };

/** What a read-back found. `data` is absent if the object is not there. */
export type Sighting = { data?: unknown; version?: string };

/** Fills in a template and checks the result. Throws if a value is missing or does not fit. */
export async function toCall(scope: Scope, template: CallTemplate, roots: Record<string, unknown>): Promise<Call> {
  const { tool } = orThrow(await lookUp(scope, template.tool));
  const args = resolveReferences(template.args, roots, viewSchema(tool.input));
  return { tool: tool.name, args: toPlainJson(orThrow(checkArguments(tool, args)).args) };
}

/** A stored call, ready to run under today's catalog and policy. */
export async function ready(scope: Scope, call: Call, isReadOnly: boolean): Promise<{ tool: Tool; args: Args }> {
  const { tool } = orThrow(await admit(scope, call.tool, isReadOnly));
  return { tool, args: orThrow(checkArguments(tool, call.args)).args };
}

/** Reads an object. Throws unless the answer is the object, or that there is none. */
export async function sight(scope: Scope, call: Call): Promise<Sighting> {
  const { tool, args } = await ready(scope, call, true);
  // A cache between us and the API could show the object as it was.
  const outcome = await execute(scope, tool, args, { headers: { "cache-control": "no-cache" } });
  if (!outcome.ok && (outcome.error.status === 404 || outcome.error.status === 410)) return {};
  const { data = null, version } = orThrow(outcome);
  return { data, version };
}
