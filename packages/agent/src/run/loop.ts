import { toFailure } from "@toolrail/error-shape";
import type { Context } from "@toolrail/gateway";
import { fitContext } from "../context/fit.ts";
import { unusableReply } from "../model/faults.ts";
import { textOf } from "../model/read-reply.ts";
import { totalTokens } from "../model/usage.ts";
import { callsIn } from "./calls.ts";
import type { Clock } from "./clock.ts";
import { capped, failed, interrupted, parked, spinning, tooLong } from "./endings.ts";
import { keyFor, ownKey } from "./keys.ts";
import { noteSecrets } from "./secrets.ts";
import { openCalls, stepsOf, usageIn } from "./state.ts";
import { runCall } from "./tools.ts";
import type { Call, Ending, Entry, Sitting, Step } from "./types.ts";

/** The first refusal by the repeat guard is advice, which the model may take. */
const MAX_REFUSED_REPEATS = 3;

/** Does whatever the journal says is next until the run ends. */
export async function runLoop(sitting: Sitting, clock: Clock): Promise<Ending> {
  const { steps } = sitting;
  const { confirm } = sitting.context;
  const asking: Context["confirm"] = confirm && ((question) => clock.pausedFor(() => confirm(question)));
  try {
    for (;;) {
      const last = stepsOf(steps, "turn").at(-1);
      // Ahead of the caps: an answer on the last permitted turn is an answer.
      if (last && callsIn(last).length === 0) return { outcome: "answered", answer: textOf(last.parts) };
      if (clock.signal.aborted) return interrupted(sitting);
      const [call] = openCalls(steps);
      const ending = call
        ? await takeCall(sitting, call, clock, asking)
        : await takeTurn(sitting, (last?.turn ?? 0) + 1, clock);
      if (ending) return ending;
    }
  } catch (error) {
    return clock.signal.aborted ? interrupted(sitting) : failed(sitting, toFailure(error).error);
  }
}

async function takeTurn(sitting: Sitting, turn: number, { signal }: Clock): Promise<Ending | undefined> {
  const { model, limits, steps, record } = sitting;
  if (turn > limits.turns) return capped(sitting, "turns");
  const fitted = fitContext(sitting);
  if (!fitted) return tooLong(sitting, "context_tokens");
  if (totalTokens(usageIn(steps)) + fitted.tokens > limits.tokens) return capped(sitting, "tokens");

  const { parts, usage, finish } = await model.respond({
    ...fitted.request,
    signal,
    onRetry: (retry) => record({ type: "retry", ...retry }),
  });
  if (finish === "complete") {
    const step: Step = { type: "turn", turn, parts, usage };
    await noteSecrets(sitting.secrets, step);
    return void record(step);
  }
  // Its text is no answer, and its calls may be half written.
  const { error } = toFailure(unusableReply(model.id, finish));
  record({ type: "retry", reason: error.message, usage });
  return finish === "length" ? tooLong(sitting, "output_tokens") : failed(sitting, error);
}

async function takeCall(
  sitting: Sitting,
  call: Call,
  clock: Clock,
  confirm: Context["confirm"],
): Promise<Ending | undefined> {
  const key = keyFor(sitting, call);
  const signal = call.name === "read" ? clock.signal : clock.writeSignal;
  // A key of ours does not show that the model means a second write.
  const allowDuplicates = sitting.context.allowDuplicates ?? Boolean(ownKey(call));
  const forceSignal = AbortSignal.any([clock.forceSignal, sitting.context.forceSignal ?? []].flat());
  const context = { ...sitting.context, signal, forceSignal, confirm, allowDuplicates };
  let secrets: string[] = [];
  const onSecrets = (found: string[]) => {
    secrets = found;
    sitting.secrets.add(found);
    context.onSecrets?.(found);
  };
  const result = await runCall(sitting, call, key, { ...context, onSecrets });
  // These two leave the call open, so that a resume makes it again.
  if (!result.ok && signal.aborted) return interrupted(sitting);
  if (!result.ok && result.error.approval_id) return parked(sitting, result.error);
  sitting.record({ type: "result", ...call, key, result, ...(secrets.length > 0 && { secrets }) });
  const isStuck = !result.ok && refusedRepeats(sitting.steps) >= MAX_REFUSED_REPEATS;
  return isStuck ? spinning(sitting, result.error) : undefined;
}

/** Since the run was last started or last changed something. */
function refusedRepeats(steps: Entry[]): number {
  const since = steps.findLastIndex(
    (step) => step.type === "started" || (step.type === "result" && step.result.ok && step.result.replayed === false),
  );
  return stepsOf(steps.slice(since), "result").filter(
    ({ result }) => !result.ok && result.error.code === "REPEATED_FAILURE",
  ).length;
}
