import { type Failure, failure } from "@toolrail/error-shape";
import { type Args, type Tool, toPlainJson } from "@toolrail/schema-core";
import type { Scope } from "../types.ts";

/** Holds a destructive call back unless a person allows it. */
export async function confirm(scope: Scope, tool: Tool, args: Args): Promise<Failure | undefined> {
  if (tool.effect !== "destructive" || (await scope.confirm?.({ tool: tool.name, args: toPlainJson(args) })))
    return undefined;
  return failure(
    "CONFIRMATION_REQUIRED",
    `${tool.name} is destructive, and needs a person's confirmation`,
    "Ask a person to run this with toolrail call --yes. Nothing was sent.",
  );
}
