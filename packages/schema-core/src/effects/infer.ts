import { type Effect, effectOf, type Tool } from "../tool.ts";
import { findReading } from "./lower.ts";
import type { OperationWords } from "./operation.ts";
import { findAction, findDestruction } from "./raise.ts";
import { type Evidence, idPhrase, namedAction, pathPhrase, sentencePhrase } from "./wording.ts";

/** An effect, with a reason if words decided it. */
export type InferredEffect = Pick<Tool, "effect" | "effect_reason">;

/**
 * What an operation does, going by its English words. One word can raise the effect that its method implies. A POST is
 * lowered to a read only when nothing speaks against it.
 *
 * @example
 * inferEffect({ method: "POST", id: "messages.batchDelete" });
 * // { effect: "destructive", effect_reason: 'its id says "delete"' }
 */
export function inferEffect(operation: OperationWords): InferredEffect {
  const { method = "", atLeast, path = "", summary = "", details = "" } = operation;
  const presumed = atLeast ?? effectOf(method);
  if (presumed === "destructive" || ["HEAD", "OPTIONS", "TRACE"].includes(method)) return { effect: presumed };
  const phrases = {
    id: idPhrase(operation.id, method),
    path: pathPhrase(path),
    summary: sentencePhrase("summary", summary),
    description: sentencePhrase("description", details),
  };

  const action = presumed === "read" ? findAction(phrases, namedAction(path) !== undefined) : undefined;
  if (presumed === "read" && !action) return { effect: "read" };
  const destruction = findDestruction(phrases, `${summary} ${details}`);
  if (destruction) return because("destructive", destruction);
  if (action) return because("write", action);
  const reading = method === "POST" && !atLeast && findReading(phrases, operation);
  return reading ? because("read", reading) : { effect: "write" };
}

function because(effect: Effect, { source, word }: Evidence): InferredEffect {
  return { effect, effect_reason: `its ${source} says "${word}"` };
}
