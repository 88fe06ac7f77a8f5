import type { Failure } from "@toolrail/error-shape";
import { type Args, checkArguments, invalidSelect, type Tool } from "@toolrail/schema-core";
import type { CallRequest } from "../types.ts";

/** The arguments ready to send, or what is wrong with the call. */
export function check(tool: Tool, { args, select }: CallRequest): { ok: true; args: Args } | Failure {
  return (select && invalidSelect(select)) || checkArguments(tool, args);
}
