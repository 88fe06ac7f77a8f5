import type { SchemaView, ToolError } from "@toolrail/error-shape";
import type { Question } from "@toolrail/gateway";
import { useEffect, useRef } from "preact/hooks";
import { ActionButton } from "../action.tsx";
import { QuestionView } from "../approvals/request.tsx";
import { Outcome } from "../outcome.tsx";
import { Facts } from "../values.tsx";
import { corrections } from "./arguments.ts";
import type { Draft, LastCall } from "./draft.ts";

export const REPEAT_QUESTION = <p>This write has just been made, with the same arguments. Make it a second time?</p>;

/** `isCurrent` is false once the form differs from what was sent. */
type ResultProps = { draft: Draft; last: LastCall; view: SchemaView; isCurrent: boolean };

export function CallResult(props: ResultProps) {
  const { draft, last, isCurrent } = props;
  const { pages, shown, sent } = last;
  const top = useRef<HTMLDivElement>(null);
  useEffect(() => void (sent && top.current?.scrollIntoView({ block: "nearest" })), [sent]);
  const page = pages[shown];
  if (!page) return null;
  const hasNext = page.ok && page.next !== undefined;
  return (
    <section aria-label="Result" aria-live="polite" class={draft.isRunning.value ? "gone" : undefined}>
      <div ref={top} class="row result-top">
        {(hasNext || shown > 0) && (
          <>
            <ActionButton disabled={shown === 0} run={() => draft.turnTo(last, shown - 1)}>
              Back
            </ActionButton>
            <ActionButton disabled={!hasNext} run={() => draft.turnTo(last, shown + 1)}>
              Read on
            </ActionButton>
            <span class="quiet">Page {shown + 1}</span>
          </>
        )}
        {!isCurrent && <span class="warning">The form has changed since this result.</span>}
      </div>
      {!page.ok && page.error.code === "CONFIRMATION_REQUIRED" && page.error.question ? (
        <Confirmation {...props} question={page.error.question as Question} />
      ) : (
        <Outcome result={page}>
          {page.ok && page.write_id && <a href={`#writes/${page.write_id}`}>See it under Writes</a>}
          {!page.ok && isCurrent && shown === 0 && <NextStep {...props} error={page.error} />}
        </Outcome>
      )}
    </section>
  );
}

/** The call that waits for the person. The button sends what is shown, and goes away once the form differs from it. */
function Confirmation({ draft, last: { sent }, isCurrent, question }: ResultProps & { question: Question }) {
  const confirmed = [...(sent.confirmed ?? []), JSON.stringify(question)];
  return (
    <div class="fault">
      <p>
        <strong>Nothing has been sent.</strong> This call needs your confirmation.
      </p>
      <QuestionView question={question} />
      {isCurrent && (
        <ActionButton isMain isDanger run={() => draft.call({ ...sent, confirmed })}>
          Confirm and call
        </ActionButton>
      )}
    </div>
  );
}

/** What a person can do about an error. Each action sends what was sent before, and never what the form holds now. */
function NextStep({ draft, last: { sent }, view, error }: ResultProps & { error: ToolError }) {
  if (error.code === "OUTCOME_UNKNOWN" && error.write_id)
    return <a href={`#writes/${error.write_id}`}>Settle it under Writes</a>;
  if (error.code === "DUPLICATE_WRITE")
    return (
      <ActionButton asking={REPEAT_QUESTION} run={() => draft.call({ ...sent, is_repeat: true })}>
        Call again
      </ActionButton>
    );
  const corrected = corrections(error, sent.args, view);
  if (corrected.size === 0) return null;
  const apply = () => {
    for (const [name, text] of corrected) draft.set(name, { text, mode: "auto" });
  };
  return (
    <>
      <ActionButton run={apply}>Use the correction</ActionButton>
      <Facts of={{ changes: [...corrected.keys()] }} />
    </>
  );
}
