import type { WriteDetails } from "@toolrail/gateway";
import { useAnswer } from "../api.ts";
import { Calls } from "../approvals/calls.tsx";
import { ErrorNotice } from "../outcome.tsx";
import { Badge, Facts, Json, Time, Warnings } from "../values.tsx";
import { Settle, Undo } from "./actions.tsx";
import { nameWrite, State } from "./state.tsx";

/** One write, batch or script in full. */
export function Write({ write_id }: { write_id: string }) {
  const { data: write, error } = useAnswer("write", { write_id }, true);
  if (!write) return error ? <ErrorNotice error={error} /> : <p class="empty">Loading…</p>;
  const { tool, caller, at, key, parent, note, args, ops, object, changes, reply, undo_calls, not_undoable } = write;
  const code = tool === "run" ? Object(args).code : undefined;
  const explanation = note ?? write.error?.message;
  const isStopped = write.state === "stopped";
  const unknown = ops?.find(({ state }) => state === "unknown" || state === "undo_unknown");
  return (
    <section class="card decision" aria-label={write_id}>
      <h2>
        {nameWrite(write)} <State write={write} />
      </h2>
      <Facts
        of={{
          id: <code>{write_id}</code>,
          when: <Time at={at} />,
          caller,
          key: key === undefined ? "none" : <code>{key}</code>,
          part_of: parent && <a href={`#writes/${parent}`}>{parent}</a>,
        }}
      />
      <div class="row actions">
        <Undo write={write} />
        <Settle write={write} />
        {unknown && <a href={`#writes/${unknown.write_id}`}>Settle {unknown.tool} first, whose outcome is unknown</a>}
        {parent && <span class="quiet">It is undone only with the rest of what it is part of.</span>}
      </div>
      <ErrorNotice error={error} />
      {isStopped && <WhyStopped caller={caller} code={code} reason={explanation} />}
      <Warnings
        texts={[
          ...(explanation && !isStopped ? [explanation] : []),
          ...not_undoable.map((reason) => `Cannot be undone. ${reason}`),
        ]}
      />

      {changes && changes.length > 0 && <Changes changes={changes} />}
      {code && <h3>Code</h3>}
      {code && <pre class="code">{code}</pre>}
      {ops ? <Operations write={write} /> : <Part title="Arguments" value={args ?? "No longer kept"} />}
      {undo_calls.length > 0 && <h3>What Undo will send</h3>}
      {undo_calls.length > 0 && <Calls calls={undo_calls} />}
      <Part title="Reply" value={reply} />
      {write.error && (
        <details open={write.state === "rejected"}>
          <summary>The error in full</summary>
          <ErrorNotice error={write.error} />
        </details>
      )}
      {object && (
        <details>
          <summary>
            The object as the write left it: <code>{`${object.tool} ${JSON.stringify(object.args)}`}</code>
          </summary>
          <Json value={object.left} />
        </details>
      )}
    </section>
  );
}

/** A stopped script's own note is about its next call, so by itself it reads as if nothing had been written. */
function WhyStopped({ caller, code, reason }: { caller: string; code: unknown; reason: string | undefined }) {
  const { data } = useAnswer("approvals", {}, { live: 5000 });
  const asked = data?.requests.find((each) => each.caller === caller && each.question.script?.code === code);
  return (
    <p class="warning">
      It made the writes below, and then stopped
      {asked ? (
        <>
          {" "}
          to <a href={`#approvals/${asked.id}`}>ask a person</a>
        </>
      ) : (
        reason && ` (${reason})`
      )}
      . It goes on when {caller} sends it again.
    </p>
  );
}

function Part({ title, value }: { title: string; value: unknown }) {
  if (value === undefined) return null;
  return (
    <>
      <h3>{title}</h3>
      <Json value={value} />
    </>
  );
}

function Changes({ changes }: Required<Pick<WriteDetails, "changes">>) {
  const show = (value: unknown) => JSON.stringify(value, null, 2) ?? "not set";
  return (
    <table class="changes">
      <thead>
        <tr>
          <th>Field</th>
          <th>Before</th>
          <th>After</th>
        </tr>
      </thead>
      <tbody>
        {changes.map((change) => (
          <tr key={change.field}>
            <td>
              <code>{change.field}</code>
            </td>
            <td>
              <del>{show(change.old)}</del>
            </td>
            <td>
              <ins>{show(change.new)}</ins>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** They count from 0, as errors do. A read, or a write that never ran, has no record of its own. */
function Operations({ write: { ops = [], args: given } }: { write: WriteDetails }) {
  return (
    <>
      <h3>Operations</h3>
      <ol class="calls">
        {[...ops.entries()].map(([position, { tool, handle, state, write_id, args }]) => (
          <li key={position} class="call">
            <div>
              <div class="row">
                <span class="quiet">{position}.</span>
                <code>
                  {handle && `@${handle} = `}
                  {write_id ? <a href={`#writes/${write_id}`}>{tool}</a> : tool}
                </code>
                <Badge text={state} />
              </div>
              <p class="quiet">
                <code>{JSON.stringify(args ?? Object(given)[position]?.args)}</code>
              </p>
            </div>
          </li>
        ))}
      </ol>
    </>
  );
}
