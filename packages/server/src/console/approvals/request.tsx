import type { Decided, Pending, Question, ToolSummary } from "@toolrail/gateway";
import { ActionButton, decide } from "../action.tsx";
import { ask } from "../api.ts";
import { Badge, Warnings } from "../values.tsx";
import { Age } from "./age.tsx";
import { Calls } from "./calls.tsx";
import { Target } from "./target.tsx";

/** A request in a few words. */
export function describeRequest({ caller, question: { calls, undoes, script } }: Pending): string {
  const tools = [...new Set(calls.map(({ tool }) => tool))].join(", ");
  if (undoes) return `${caller} asks to undo a write with ${tools}`;
  if (script) return `${caller} asks to run a script with ${tools}`;
  return `${caller} asks for ${calls.length > 1 ? `${calls.length} calls: ` : ""}${tools}`;
}

type RequestProps = { request: Pending; tools: Record<string, ToolSummary>; isGone: boolean; decision?: Decided };

/** One request, with its answers after all that there is to read. */
export function Request({ request, tools, isGone, decision }: RequestProps) {
  const { id, caller, question, asked_at } = request;
  const destructive = question.calls.filter(({ tool }) => tools[tool]?.effect === "destructive").length;
  const refuse = (fields: FormData) =>
    decide(`Refuse ${id}`, ask("answer", { id, granted: false, reason: String(fields.get("reason")) }));
  const asking = (
    <>
      <h2>Refuse {id}?</h2>
      <p>{describeRequest(request)}.</p>
      <label>
        Reason, which {caller} is told (optional)
        <textarea name="reason" rows={3} maxLength={1000} />
      </label>
    </>
  );
  return (
    <section class="card decision" aria-label={id}>
      <h2>{describeRequest(request)}</h2>
      <p class="row quiet">
        <a href={`#approvals/${id}`}>
          <code>{id}</code>
        </a>
        {destructive > 0 && question.calls.length > 1 && <Badge text={`${destructive} destructive`} tone="bad" />}
        {asked_at && <Age at={asked_at} />}
      </p>
      <QuestionView question={question} tools={tools} id={id} />
      <div class="row actions">
        <ActionButton isMain run={() => decide(`Approve ${id}`, ask("answer", { id, granted: true }))}>
          Approve
        </ActionButton>
        <ActionButton isDanger asking={asking} run={refuse}>
          Refuse
        </ActionButton>
      </div>
      <p class="quiet in-place">
        <span aria-hidden={isGone}>
          An approval sends nothing. It lets {caller} send exactly this, once, within the hour.
        </span>
        {isGone && <strong>{describeEnd(decision)}</strong>}
      </p>
    </section>
  );
}

function describeEnd(decision: Decided | undefined): string {
  if (!decision) return "It no longer waits.";
  return `${decision.state === "refused" ? "Refused" : "Approved"} by ${decision.by ?? "a person"}.`;
}

type QuestionProps = { question: Question; tools?: Record<string, ToolSummary>; id?: string };

/** All of a question. With the `id` of a request that waits, each call's target is shown too. */
export function QuestionView({ question: { calls, undoes, script, warnings }, tools, id }: QuestionProps) {
  return (
    <>
      {undoes && (
        <p>
          It undoes <a href={`#writes/${undoes}`}>{undoes}</a>.
        </p>
      )}
      {script && (
        <>
          <h3>The script</h3>
          <pre class="code">{script.code}</pre>
          {script.other_writes.length > 0 && (
            <>
              <h3>Its other planned writes, which this approval does not cover</h3>
              <Calls calls={script.other_writes} tools={tools} />
            </>
          )}
          <h3>Its calls that need you</h3>
        </>
      )}
      <Calls
        calls={calls}
        tools={tools}
        beside={({ tool }, position) => id && tools?.[tool]?.has_target && <Target id={id} position={position} />}
      />
      <Warnings texts={warnings} />
    </>
  );
}
