import { diffWordsWithSpace } from "diff";
import { ActionButton, decide } from "./action.tsx";
import { ask, type Data, useAnswer } from "./api.ts";
import { LiveList } from "./live-list.tsx";
import { ErrorNotice } from "./outcome.tsx";
import { Badge, toText } from "./values.tsx";

const MAX_SHOWN = 100;
const REASONS = { lowered_effect: "a lower effect", new_text: "new text", new_tool: "a new tool" };

type Change = Data<"changes">[number];

export function useHeldChanges() {
  const { data, error } = useAnswer("changes", {}, { isBackground: true });
  const items = data?.map(({ id, tool }) => ({ key: id, text: `${tool} has changed`, href: "#changes" }));
  return { items, error };
}

export function Changes() {
  const { data, error } = useAnswer("changes", {});
  const more = data && data.length > MAX_SHOWN ? ` (the first ${MAX_SHOWN} of ${data.length})` : "";
  return (
    <>
      <ErrorNotice error={error} />
      <LiveList
        label={`Changes that wait for review${more}`}
        items={data?.slice(0, MAX_SHOWN)}
        keyOf={({ id }) => id}
        empty="No change is waiting."
      >
        {(change) => <HeldChange {...change} />}
      </LiveList>
    </>
  );
}

/** The id stands for exactly this text, so a later change by the source is not accepted with it. */
function HeldChange({ id, tool, reasons, changes }: Change) {
  return (
    <section class="card" aria-label={tool}>
      <h2 class="row">
        <code>{tool}</code>
        {reasons.map((reason) => (
          <Badge key={reason} text={REASONS[reason]} tone={reason === "lowered_effect" ? "bad" : "warn"} />
        ))}
      </h2>
      {changes.map((difference) => (
        <Difference key={difference.field} {...difference} />
      ))}
      <div class="row">
        <ActionButton isMain run={() => decide(`Accept the change to ${tool}`, ask("accept", { id }))}>
          Accept
        </ActionButton>
        <span class="quiet">
          Until then, {reasons.includes("new_tool") ? "agents do not see it" : "agents see the tool as it was"}.
        </span>
      </div>
    </section>
  );
}

function Difference({ field, before, after }: Change["changes"][number]) {
  const [old, fresh] = [toText(before), toText(after)];
  const parts = diffWordsWithSpace(old, fresh, { maxEditLength: 500 }) ?? [
    { value: old, removed: true, added: false },
    { value: fresh, removed: false, added: true },
  ];
  return (
    <>
      <code class="quiet">{field}</code>
      <pre class="words">
        {parts.map(({ value, added, removed }) => (added ? <ins>{value}</ins> : removed ? <del>{value}</del> : value))}
      </pre>
    </>
  );
}
