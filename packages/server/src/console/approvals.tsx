import { ask, type useAnswer } from "./api.ts";
import { Act, Fault, Json, useDecision, Warnings } from "./parts.tsx";

export function Approvals({ data: waiting, error, reload }: ReturnType<typeof useAnswer<"approvals">>) {
  const { error: refusal, decide } = useDecision(reload);
  return (
    <>
      <Fault error={refusal ?? error} />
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
            <Act isMain run={() => decide(ask("answer", { id, granted: true }))}>
              Approve
            </Act>
            <Act run={() => decide(ask("answer", { id, granted: false }))}>Deny</Act>
            <span class="quiet">Covers exactly this, once, within the hour.</span>
          </p>
        </section>
      ))}
    </>
  );
}
