import { toFailure } from "@toolrail/error-shape";
import type { Context } from "@toolrail/gateway";
import { fitContext } from "../context/fit.ts";
import { unusableReply } from "../model/errors.ts";
import { textOf } from "../model/read-reply.ts";
import { totalTokens } from "../model/usage.ts";
import { parseCalls } from "./calls.ts";
import type { Clock } from "./clock.ts";
import { awaitingApproval, capped, failed, interrupted, spinning, tooLong } from "./endings.ts";
import { keyFor, modelKey } from "./keys.ts";
import { noteSecrets } from "./secrets.ts";
import { openCalls, stepsOf, usageIn } from "./state.ts";
import { runCall } from "./tools.ts";
import type { Call, Ending, Entry, Session, Step } from "./types.ts";

/** How many refusals by the repeat guard halt a run. The earlier ones give the model a chance to change course. */
const MAX_REFUSED_REPEATS = 3;

/** Runs the next open call, or else the next turn, until the run ends. */
export async function runLoop(session: Session, clock: Clock): Promise<Ending> {
  const { steps } = session;
  const { confirm } = session.context;
  const asking: Context["confirm"] = confirm && ((question) => clock.pausedFor(() => confirm(question)));
  try {
    for (;;) {
      const last = stepsOf(steps, "turn").at(-1);
      // Check for an answer before the limits, so that an answer on the last permitted turn counts.
      if (last && parseCalls(last).length === 0) return { outcome: "answered", answer: textOf(last.parts) };
      if (clock.signal.aborted) return interrupted(session);
      const [call] = openCalls(steps);
      const ending = call
        ? await takeCall(session, call, clock, asking)
        : await takeTurn(session, (last?.turn ?? 0) + 1, clock);
      if (ending) return ending;
    }
  } catch (error) {
    return clock.signal.aborted ? interrupted(session) : failed(session, toFailure(error).error);
  }
}

async function takeTurn(session: Session, turn: number, { signal }: Clock): Promise<Ending | undefined> {
  const { model, limits, steps, record } = session;
  if (turn > limits.turns) return capped(session, "turns");
  const fitted = fitContext(session);
  if (!fitted) return tooLong(session, "context_tokens");
  if (totalTokens(usageIn(steps)) + fitted.tokens > limits.tokens) return capped(session, "tokens");

  const { parts, usage, finish } = await model.respond({
    ...fitted.request,
    signal,
    onRetry: (retry) => record({ type: "retry", ...retry }),
  });
  if (finish === "complete") {
    const step: Step = { type: "turn", turn, parts, usage };
    await noteSecrets(session.secrets, step);
    return void record(step);
  }
  // The reply was cut short or refused, so its text is not an answer and its calls may be incomplete.
  const { error } = toFailure(unusableReply(model.id, finish));
  record({ type: "retry", reason: error.message, usage });
  return finish === "length" ? tooLong(session, "output_tokens") : failed(session, error);
}

async function takeCall(
  session: Session,
  call: Call,
  clock: Clock,
  confirm: Context["confirm"],
): Promise<Ending | undefined> {
  const key = keyFor(session, call);
  const signal = call.name === "read" ? clock.signal : clock.writeSignal;
  // The agent adds a key to every write, so only the model's own key shows that it wants a second one.
  const allowDuplicates = session.context.allowDuplicates ?? Boolean(modelKey(call));
  const forceSignal = AbortSignal.any([clock.forceSignal, session.context.forceSignal ?? []].flat());
  const context = { ...session.context, signal, forceSignal, confirm, allowDuplicates };
  let secrets: string[] = [];
  const onSecrets = (found: string[]) => {
    secrets = found;
    session.secrets.add(found);
    context.onSecrets?.(found);
  };
  const result = await runCall(session, call, key, { ...context, onSecrets });
  // In these two cases no result is recorded, so that a resumed run makes the call again.
  if (!result.ok && signal.aborted) return interrupted(session);
  if (!result.ok && result.error.approval_id) return awaitingApproval(session, result.error);
  session.record({ type: "result", ...call, key, result, ...(secrets.length > 0 && { secrets }) });
  const isStuck = !result.ok && refusedRepeats(session.steps) >= MAX_REFUSED_REPEATS;
  return isStuck ? spinning(session, result.error) : undefined;
}

/** Counts the repeat guard's refusals since the run last started or last wrote something. */
function refusedRepeats(steps: Entry[]): number {
  const since = steps.findLastIndex(
    (step) => step.type === "started" || (step.type === "result" && step.result.ok && step.result.replayed === false),
  );
  return stepsOf(steps.slice(since), "result").filter(
    ({ result }) => !result.ok && result.error.code === "REPEATED_FAILURE",
  ).length;
}
