import { type Failure, failure } from "@toolrail/error-shape";
import type { Tool } from "@toolrail/schema-core";
import { distrust } from "../trust.ts";
import type { Scope } from "../types.ts";
import { lookUp } from "./look-up.ts";
import { refusal } from "./policy.ts";

/** The first two steps, which every call takes, and each of a batch's operations. */
export async function admit(
  scope: Scope,
  name: string,
  isReadOnly = false,
): Promise<{ ok: true; tool: Tool } | Failure> {
  const found = await lookUp(scope, name);
  return (found.ok && (refusal(scope, found.tool, isReadOnly) ?? (await distrust(scope, found.tool)))) || found;
}

/** A tool that another one names, which may be one that no caller is offered. */
export async function lookUpInner(scope: Scope, name: string): Promise<{ ok: true; tool: Tool } | Failure> {
  const tool = await scope.catalog.lookup(name, { isInner: true });
  if (tool) return { ok: true, tool };
  return failure("UNKNOWN_TOOL", `The catalog no longer has ${name}`, "Ask a person to run toolrail check.");
}

/** `admit` for an inverse or a read-back. The policy holds for them too, but for `min_grade`, which would bar undo. */
export async function admitInner(scope: Scope, name: string, isReadOnly = false): ReturnType<typeof admit> {
  const found = await lookUpInner(scope, name);
  return (found.ok && refusal(scope, found.tool, isReadOnly)) || found;
}
