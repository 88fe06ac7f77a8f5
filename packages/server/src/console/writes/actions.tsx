import type { WriteDetails } from "@toolrail/gateway";
import { useState } from "preact/hooks";
import { ActionButton, decide } from "../action.tsx";
import { ask } from "../api.ts";
import { Calls } from "../approvals/calls.tsx";
import { Time, Warnings } from "../values.tsx";
import { nameWrite } from "./state.tsx";

const OUTCOMES: Record<string, string> = {
  succeeded: "It stands",
  rejected: "It did not happen",
  undone: "It has been undone",
};

/** Names the write in a dialog. */
function Subject({ write: { tool, caller, at, write_id } }: { write: WriteDetails }) {
  return (
    <p class="quiet">
      <code>{tool}</code>, by {caller} at <Time at={at} />, <code>{write_id}</code>
    </p>
  );
}

/** Undoes the write, or as much of it as can be. If the server finds a risk, it is shown, and a second undo accepts it. */
export function Undo({ write }: { write: WriteDetails }) {
  const { write_id, revision, undoable, undo_calls, not_undoable, state } = write;
  const [accepted, setAccepted] = useState<string[]>([]);
  const isChecking = state === "undo_unknown" && !write.parent;
  const partial = !undoable && !isChecking;
  const isInProgress = ["reserved", "sent", "undoing"].includes(state);
  const mustSettleFirst = write.ops?.some((op) => op.state === "unknown");
  if (isInProgress || mustSettleFirst || (partial && undo_calls.length === 0)) return null;

  const run = async () => {
    const result = await decide(`Undo ${nameWrite(write)}`, ask("undo", { write_id, revision, partial, accepted }));
    const error = result.ok ? undefined : result.error;
    setAccepted(error?.code === "CONFIRMATION_REQUIRED" && Array.isArray(error.warnings) ? error.warnings : []);
  };
  const asking = (
    <>
      <h2>{isChecking ? "Check whether the undo has happened?" : `Undo ${partial ? "part of " : ""}this write?`}</h2>
      <Subject write={write} />
      {undo_calls.length > 0 && <p>This will be sent, unless somebody has changed the object since:</p>}
      <Calls calls={undo_calls} />
      <Warnings texts={[...not_undoable.map((reason) => `This will stay. ${reason}`), ...accepted]} />
    </>
  );
  return (
    <ActionButton isDanger subject={`${revision} ${accepted}`} asking={asking} run={run}>
      {accepted.length > 0 ? "Undo anyway" : isChecking ? "Check the undo" : partial ? "Undo what can be" : "Undo"}
    </ActionButton>
  );
}

/** One button for each outcome that the server would accept. */
export function Settle({ write }: { write: WriteDetails }) {
  const { write_id, revision, outcomes, ops, tool, args } = write;
  return (
    <>
      {outcomes.length > 0 && <span class="question">Look in the API's own system, and say what you find:</span>}
      {outcomes.map((outcome) => {
        const label = ops && outcome === "succeeded" ? "Keep it as it stands" : OUTCOMES[outcome];
        const asking = (
          <>
            <h2>{label}</h2>
            <Subject write={write} />
            {!ops && <Calls calls={[{ tool, args }]} />}
            <p>Have you seen in the system itself that this is so? Nothing is sent, and the answer is final.</p>
          </>
        );
        const run = () => decide(`Settle ${nameWrite(write)}`, ask("resolve", { write_id, revision, outcome }));
        return (
          <ActionButton key={outcome} subject={String(revision)} asking={asking} run={run}>
            {label}
          </ActionButton>
        );
      })}
    </>
  );
}
