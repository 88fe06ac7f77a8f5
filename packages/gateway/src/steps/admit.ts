import type { Failure } from "@toolrail/error-shape";
import type { Tool } from "@toolrail/schema-core";
import type { Scope } from "../types.ts";
import { lookUp } from "./look-up.ts";
import { refusal } from "./policy.ts";

/** The first two steps, which every call takes: a batch's operations, inverses and read-backs too. */
export async function admit(
  scope: Scope,
  name: string,
  isReadOnly = false,
): Promise<{ ok: true; tool: Tool } | Failure> {
  const found = await lookUp(scope, name);
  return (found.ok && refusal(scope, found.tool, isReadOnly)) || found;
}
