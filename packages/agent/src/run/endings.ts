import { failure, type ToolError } from "@toolrail/error-shape";
import type { Ending, Limits, Outcome, Session } from "./types.ts";

function resumeCommand({ run, advice, isTrial }: Session): string {
  return isTrial ? "run the eval again" : advice.resume(run);
}

function halted(
  outcome: Exclude<Outcome, "answered">,
  message: string,
  nextStep: string,
  details?: Partial<ToolError>,
): Ending {
  return { outcome, error: failure(outcome.toUpperCase(), message, nextStep, details).error };
}

export function capped(session: Session, cap: keyof Limits): Ending {
  const { limits } = session;
  const message = `The run reached its cap on ${cap} (${limits[cap].toLocaleString("en")}), and has no answer`;
  const nextStep = session.isTrial
    ? `Raise limits.${cap} in the eval file.`
    : `To go on: ${session.advice.resume(session.run, { [cap]: limits[cap] * 2 })}`;
  return halted("out_of_budget", message, nextStep, { cap });
}

/** The ending for a run that hit one of the model's own token limits. */
export function tooLong(session: Session, cap: "context_tokens" | "output_tokens"): Ending {
  const what = cap === "context_tokens" ? "The task and the last turn do" : "The model's reply did";
  const nextStep = `Raise the model's ${cap}, then: ${resumeCommand(session)}`;
  return halted("out_of_budget", `${what} not fit in ${cap}, and the run has no answer`, nextStep, { cap });
}

/** The ending for a run that was stopped or ran out of time. */
export function interrupted(session: Session): Ending {
  if (!session.context.signal?.aborted) return capped(session, "minutes");
  return halted("stopped", "The run was stopped", `To go on: ${resumeCommand(session)}`);
}

export function spinning(session: Session, { message }: ToolError): Ending {
  const nextStep = `Fix the cause, then: ${resumeCommand(session)}`;
  return halted("spinning", `The model keeps repeating a call that fails. ${message}`, nextStep);
}

export function awaitingApproval(session: Session, { message, approval_id }: ToolError): Ending {
  const nextStep = `${session.advice.approve(String(approval_id))} Then: ${resumeCommand(session)}`;
  return halted("awaiting_approval", message, nextStep, { approval_id });
}

export function failed(session: Session, error: ToolError): Ending {
  return {
    outcome: "failed",
    error: { ...error, next_step: `${error.next_step} To go on: ${resumeCommand(session)}` },
  };
}
