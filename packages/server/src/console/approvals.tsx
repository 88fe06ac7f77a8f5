import { ask, useAnswer } from "./api.ts";
import { ActionButton, ErrorNotice, Json, useDecision, Warnings } from "./parts.tsx";

export function Approvals() {
  const { data: waiting, error, reload } = useAnswer("approvals", {}, true);
  const { error: refusal, decide } = useDecision(reload);
  return (
    <>
      <ErrorNotice error={refusal ?? error} />
      {waiting?.length === 0 && <p class="empty">Nothing is waiting.</p>}
      {waiting?.map(({ id, caller, question: { undoes, calls, warnings } }) => (
        <section key={id} class="card" aria-label={id}>
          <h2>
            {caller} asks to {undoes ? `undo ${undoes} with` : "call"}
          </h2>
          <ol class="calls">
            {calls.map(({ tool, args }) => (
              <li key={tool + JSON.stringify(args)}>
                <code>{tool}</code>
                <Json value={args} />
              </li>
            ))}
          </ol>
          <Warnings texts={warnings} />
          <p class="row">
            <ActionButton isMain run={() => decide(ask("answer", { id, granted: true }))}>
              Approve
            </ActionButton>
            <ActionButton run={() => decide(ask("answer", { id, granted: false }))}>Deny</ActionButton>
            <span class="quiet">Covers exactly this, once, within the hour.</span>
          </p>
        </section>
      ))}
    </>
  );
}
