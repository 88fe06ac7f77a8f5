import type { ToolError } from "@toolrail/error-shape";
import type { Args } from "@toolrail/schema-core";
import type { Call, GradeOptions } from "../types.ts";
import type { Verdict } from "./outcomes.ts";
import type { Pace } from "./pace.ts";

/** What all the pretests of one run share. */
export type Run = Pick<GradeOptions, "undo" | "signal" | "onProgress"> & { call: Call; pace: Pace; values: Args };

/** Why the gateway would not call a tool, whatever its arguments. A dry run finds that out with nothing sent. */
export async function heldBack(tool: string, { call }: Run): Promise<Verdict | undefined> {
  const result = await call({ tool, args: {}, dry_run: true });
  return result.ok ? undefined : refusalIn(result.error);
}

/** Our own refusals, whose words hold nothing from a call. */
const REFUSALS = ["TOOL_DISABLED", "UNKNOWN_TOOL", "INVALID_CONFIG", "INVALID_FILE", "LEDGER_UNAVAILABLE"];

export function refusalIn({ code, message, next_step }: ToolError): Verdict | undefined {
  const detail = message.split(" is disabled: ").at(-1);
  return REFUSALS.includes(code) ? { code: "DISABLED", detail, advice: next_step } : undefined;
}
