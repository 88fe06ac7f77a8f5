import { isRecord, type ToolError } from "@toolrail/error-shape";
import type { Middleware } from "../pipeline/types.ts";

/** Names the command that settles a write of unknown outcome. The ledger itself knows of no CLI. */
export const resolveAdvice: Middleware = async (_, next) => {
  const result = await next();
  return result.ok ? result : { ok: false, error: withCommand(result.error) };
};

/** In a batch, the write is that of the error's cause, or its first operation of unknown outcome. */
function withCommand(error: ToolError): ToolError {
  const { next_step, cause, ops } = error;
  const unknown = Array.isArray(ops)
    ? ops.find(({ state }) => state === "unknown" || state === "undo_unknown")
    : undefined;
  const write_id = unknown?.write_id ?? error.write_id;
  const command = `to settle it (in the CLI, toolrail resolve ${write_id}).`;
  return {
    ...error,
    ...(write_id !== undefined &&
      next_step !== undefined && { next_step: next_step.replace("to settle it.", command) }),
    ...(isRecord(cause) && { cause: withCommand(cause as ToolError) }),
  };
}
