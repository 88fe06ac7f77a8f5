import { type Effect, effectOf, type InputSchema, type Tool } from "../tool.ts";
import { findReading } from "./lower.ts";
import { findAction, findDestruction } from "./raise.ts";
import { type Evidence, idPhrase, namedAction, pathPhrase, sentencePhrase } from "./wording.ts";

/** What a source says about an operation. */
export type OperationWords = {
  /** Its own name, in any style: `batchDelete`, `chat.delete`, `destroy-versions`. */
  id: string;
  /** In capitals. Only a POST can turn out to be a read. */
  method?: string;
  /** The lowest effect that it can have, where the source knows better than an HTTP method, as for a GraphQL query or mutation. */
  atLeast?: Effect;
  path?: string;
  summary?: string;
  details?: string;
  input?: InputSchema;
  /** Set when its reply says that something was made or started, as a 201 or 202 does. */
  makesSomething?: boolean;
};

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
