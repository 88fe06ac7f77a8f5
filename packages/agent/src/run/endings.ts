import { failure, type ToolError } from "@toolrail/error-shape";
import type { Ending, Limits, Outcome, Sitting } from "./types.ts";

function resumeCommand({ run: { run_id, caller }, isTrial }: Sitting): string {
  if (isTrial) return "run the eval again";
  return `toolrail ask --resume ${run_id}${caller === "local" ? "" : ` --caller ${caller}`}`;
}

function halted(
  outcome: Exclude<Outcome, "answered">,
  message: string,
  nextStep: string,
  details?: Partial<ToolError>,
): Ending {
  return { outcome, error: failure(outcome.toUpperCase(), message, nextStep, details).error };
}

export function capped(sitting: Sitting, cap: keyof Limits): Ending {
  const { limits } = sitting;
  const message = `The run reached its cap on ${cap} (${limits[cap].toLocaleString("en")}), and has no answer`;
  const nextStep = sitting.isTrial
    ? `Raise limits.${cap} in the eval file.`
    : `To go on: ${resumeCommand(sitting)} --${cap} ${limits[cap] * 2}`;
  return halted("out_of_budget", message, nextStep, { cap });
}

/** For a cap that belongs to the model. */
export function tooLong(sitting: Sitting, cap: "context_tokens" | "output_tokens"): Ending {
  const what = cap === "context_tokens" ? "The task and the last turn do" : "The model's reply did";
  const nextStep = `Raise the model's ${cap}, then: ${resumeCommand(sitting)}`;
  return halted("out_of_budget", `${what} not fit in ${cap}, and the run has no answer`, nextStep, { cap });
}

/** For a run whose clock has aborted. */
export function interrupted(sitting: Sitting): Ending {
  if (!sitting.context.signal?.aborted) return capped(sitting, "minutes");
  return halted("stopped", "The run was stopped", `To go on: ${resumeCommand(sitting)}`);
}

export function spinning(sitting: Sitting, { message }: ToolError): Ending {
  const nextStep = `Mend the cause, then: ${resumeCommand(sitting)}`;
  return halted("spinning", `The model keeps repeating a call that fails. ${message}`, nextStep);
}

export function parked(sitting: Sitting, { message, approval_id }: ToolError): Ending {
  const nextStep = `Run toolrail approve ${approval_id}, with --deny to refuse. Then: ${resumeCommand(sitting)}`;
  return halted("awaiting_approval", message, nextStep, { approval_id });
}

export function failed(sitting: Sitting, error: ToolError): Ending {
  return {
    outcome: "failed",
    error: { ...error, next_step: `${error.next_step} To go on: ${resumeCommand(sitting)}` },
  };
}
