import type { ToolError } from "@toolrail/error-shape";
import type { Args } from "@toolrail/schema-core";
import type { Call, GradeOptions } from "../types.ts";
import type { Verdict } from "./outcomes.ts";
import type { Pace } from "./pace.ts";

/** What all the pretests of one run share. */
export type Run = Pick<GradeOptions, "callable" | "undo" | "signal" | "onProgress"> & {
  call: Call;
  pace: Pace;
  values: Args;
};

/** Why the gateway would not call a tool, whatever its arguments. */
export async function heldBack(tool: string, { callable }: Run): Promise<Verdict | undefined> {
  const result = await callable?.({ tool });
  return result?.ok === false ? refusalIn(result.error) : undefined;
}

/** Our own refusals, whose words hold nothing from a call. */
const REFUSALS = ["TOOL_DISABLED", "UNKNOWN_TOOL", "INVALID_CONFIG", "INVALID_FILE", "LEDGER_UNAVAILABLE"];

export function refusalIn({ code, message, next_step }: ToolError): Verdict | undefined {
  const detail = message.split(" is disabled: ").at(-1);
  return REFUSALS.includes(code) ? { code: "DISABLED", detail, advice: next_step } : undefined;
}
