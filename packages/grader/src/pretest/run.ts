import type { ToolError } from "@toolrail/error-shape";
import type { Args } from "@toolrail/schema-core";
import type { Call, GradeOptions } from "../types.ts";
import type { Verdict } from "./outcomes.ts";
import type { RateLimiter } from "./rate-limit.ts";

/** What all the pretests of one run share. */
export type Run = Pick<GradeOptions, "callable" | "undo" | "signal" | "onProgress"> & {
  call: Call;
  throttle: RateLimiter;
  values: Args;
};

/** Why the gateway would not call a tool, whatever its arguments. */
export async function findRefusal(tool: string, { callable }: Run): Promise<Verdict | undefined> {
  const result = await callable?.({ tool });
  return result?.ok === false ? toRefusal(result.error) : undefined;
}

/** The gateway's own refusals, whose messages hold no data from a call. */
const REFUSALS = ["TOOL_DISABLED", "UNKNOWN_TOOL", "INVALID_CONFIG", "INVALID_FILE", "LEDGER_UNAVAILABLE"];

export function toRefusal({ code, message, next_step }: ToolError): Verdict | undefined {
  const detail = message.split(" is disabled: ").at(-1);
  return REFUSALS.includes(code) ? { code: "DISABLED", detail, advice: next_step } : undefined;
}
