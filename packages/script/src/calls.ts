import { failure, type ToolError, ToolrailError } from "@toolrail/error-shape";
import type { Pipeline, Question, WholeResult } from "@toolrail/gateway";
import { fingerprint } from "@toolrail/idempotency";
import type { Answer, Step } from "./execute.ts";

/** The most writes in one run. */
export const MAX_WRITES = 1000;

/** A call that needs a person. */
export type Held = { id: string; question: Question };

/** An approval covers one call with these arguments, so an identical second call has another id. */
export const toHeld = (step: Step, question: Question): Held => ({
  id: fingerprint([question, step.repeat]),
  question,
});

/** Whether a step writes, or the answer to it if `items` was given a write. */
export async function checkEffect(pipeline: Pipeline, { request, isList }: Step): Promise<boolean | Answer> {
  const isWrite = ((await pipeline.effect(request.tool)) ?? "read") !== "read";
  if (!isWrite || !isList) return isWrite;
  return { error: failure("NOT_A_READ", `${request.tool} changes data, and items runs only reads`, "Use call.").error };
}

export function toAnswer(result: WholeResult, isWrite: boolean): Answer {
  if (!result.ok) return { error: result.error };
  const { data = result.content, next_page } = result;
  return isWrite ? { data, is_write: true } : { data, next_page };
}

export const toThrown = ({ code, message, next_step, ...details }: ToolError) =>
  new ToolrailError(code, message, next_step, details);

export const tooManyWrites = () =>
  new ToolrailError("SCRIPT_FAILED", `The script made more than ${MAX_WRITES} writes`, "Do the rest in another run.");
