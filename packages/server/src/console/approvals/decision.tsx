import type { Decided } from "@toolrail/gateway";
import { ActionButton, decide } from "../action.tsx";
import { ask } from "../api.ts";
import { Badge, Time } from "../values.tsx";
import { describeRequest, QuestionView } from "./request.tsx";

const TONES = { approved: "warn", used: "good", refused: "bad", withdrawn: undefined, expired: undefined } as const;

/** An answer that has been given. An approval can be withdrawn until it is used. */
export function Decision({ decision }: { decision: Decided }) {
  const { id, state, at, by, reason, question } = decision;
  return (
    <section class="card decision" aria-label={`Decision on ${id}`}>
      <div class="row spread decided">
        <Badge text={state === "approved" ? "approved, unused" : state} tone={TONES[state]} />
        {state === "approved" && (
          <ActionButton run={() => decide(`Withdraw ${id}`, ask("withdraw", { id }))}>Withdraw</ActionButton>
        )}
      </div>
      <p class="quiet">
        <code>{id}</code> · {by ?? "a person"} · <Time at={at} />
      </p>
      {reason && <p>Reason: {reason}</p>}
      <details>
        <summary>{describeRequest(decision)}</summary>
        <QuestionView question={question} />
      </details>
    </section>
  );
}
