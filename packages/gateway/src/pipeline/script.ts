import { failure } from "@toolrail/error-shape";
import { checkArguments, type InputSchema } from "@toolrail/schema-core";
import type { Result, ScriptRequest } from "../types.ts";
import { createPipeline } from "./driver.ts";
import type { Pipeline, RunScript } from "./types.ts";

const MAX_CODE_LENGTH = 2 ** 20;

/** Runs a script, as `runScript` of `@toolrail/script` does. */
export type ScriptRunner = (pipeline: Pipeline, request: ScriptRequest) => Promise<Result>;

export const SCRIPT_FIELDS = {
  code: { type: "string" },
  idempotency_key: { type: "string" },
  dry_run: { type: "boolean" },
  atomic: { type: "boolean" },
};

const input: InputSchema = {
  type: "object",
  properties: { ...SCRIPT_FIELDS, code: { type: "string", minLength: 1, maxLength: MAX_CODE_LENGTH } },
  required: ["code"],
  additionalProperties: false,
};

/** Returns the function that checks a script's request, and hands it to the runner. */
export function withRunner(runner: ScriptRunner | undefined): RunScript {
  return async (context, request, adapt = (pipeline) => pipeline) => {
    if (!runner)
      return failure("TOOL_DISABLED", "run is disabled: this gateway has no runScript", "Use call or batch.");
    const checked = checkArguments({ input }, request);
    if (!checked.ok) return checked;
    const script = checked.args as ScriptRequest;
    // A script passes what an API returns on as arguments, and that could name any file.
    const hasLiteralArgs = !/\$(file|base64)\b/.test(script.code);
    return runner(adapt(createPipeline({ ...context, allowAnyFile: false, hasLiteralArgs })), script);
  };
}
