import { useState } from "preact/hooks";
import { ask, type Data, useAnswer } from "./api.ts";
import { ActionButton, Badge, ErrorNotice, Json, Time, useDecision } from "./parts.tsx";

const PAGE = 50;

/** What a person can say of a write in each unsettled state. */
function outcomesFor(state: string): [outcome: string, label: string][] {
  if (state === "unknown")
    return [
      ["succeeded", "It happened"],
      ["rejected", "It did not"],
    ];
  return state.startsWith("undo_")
    ? [
        ["succeeded", "It stands"],
        ["undone", "It is undone"],
      ]
    : [];
}

export function Writes() {
  const [query, setQuery] = useState<{ unsettled: boolean; before?: string }>({ unsettled: false });
  const { data: entries, error, reload } = useAnswer("history", query, true);
  const { error: refusal, decide } = useDecision(reload);
  const oldest = entries?.length === PAGE ? entries.at(-1)?.write_id : undefined;
  return (
    <>
      <p class="row">
        <label>
          <input type="checkbox" checked={query.unsettled} onChange={() => setQuery({ unsettled: !query.unsettled })} />{" "}
          Only unsettled
        </label>
        {query.before && (
          <button type="button" onClick={() => setQuery({ unsettled: query.unsettled })}>
            Newest
          </button>
        )}
        {oldest && (
          <button type="button" onClick={() => setQuery({ ...query, before: oldest })}>
            Older
          </button>
        )}
      </p>
      <ErrorNotice error={refusal ?? error} />
      {entries?.length === 0 ? (
        <p class="empty">No writes.</p>
      ) : (
        <table class="card">
          <thead>
            <tr>
              <th>When</th>
              <th>Caller</th>
              <th>Write</th>
              <th>State</th>
              <th>Actions</th>
            </tr>
          </thead>
          <tbody>
            {entries?.map((entry) => (
              <Write key={entry.write_id} entry={entry} decide={decide} />
            ))}
          </tbody>
        </table>
      )}
    </>
  );
}

function Write({
  entry,
  decide,
}: {
  entry: Data<"history">[number];
  decide: ReturnType<typeof useDecision>["decide"];
}) {
  const { write_id, at, caller, tool, args, state, note, undoable, ops } = entry;
  const settling = (id: string, from: string) =>
    outcomesFor(from).map(([outcome, label]) => (
      <ActionButton
        key={outcome}
        asking={`Have you seen in the system itself that this is so? ${label}.`}
        run={() => decide(ask("resolve", { write_id: id, outcome }))}
      >
        {label}
      </ActionButton>
    ));
  return (
    <tr>
      <td>
        <Time at={at} />
      </td>
      <td>{caller}</td>
      <td>
        <details>
          <summary>
            <code>{tool}</code>{" "}
            <span class="quiet">{ops ? `${ops.length} operations` : JSON.stringify(args)?.slice(0, 70)}</span>
          </summary>
          <p class="quiet">{write_id}</p>
          {ops && (
            <ol start={0}>
              {ops.map((op, index) => (
                <li key={op.write_id ?? index}>
                  <code>{op.tool}</code> <Badge text={op.state} /> {op.write_id && settling(op.write_id, op.state)}
                </li>
              ))}
            </ol>
          )}
          <Json value={args ?? "No longer kept"} />
        </details>
        {note && <p class="quiet">{note}</p>}
      </td>
      <td>
        <Badge text={state} />
      </td>
      <td>
        <div class="row">
          {undoable && (
            <ActionButton asking={`Undo ${tool}, by ${caller}?`} run={() => decide(ask("undo", { write_id, caller }))}>
              Undo
            </ActionButton>
          )}
          {settling(write_id, state)}
        </div>
      </td>
    </tr>
  );
}
