import { viewSchema } from "@toolrail/error-shape";
import { useEffect, useRef, useState } from "preact/hooks";
import { ActionButton } from "../action.tsx";
import { type Data, useAnswer } from "../api.ts";
import { Markdown } from "../markdown.tsx";
import { ErrorNotice } from "../outcome.tsx";
import { Badge } from "../values.tsx";
import { BLANK, errorsByArgument, toArguments } from "./arguments.ts";
import { Description } from "./description.tsx";
import { openDraft } from "./draft.ts";
import { Field } from "./field.tsx";
import { CallResult, REPEAT_QUESTION } from "./result.tsx";

const MAX_UNFOLDED_LENGTH = 600;

/** One tool's form, and what came of its last call. */
export function Tool({ name }: { name: string }) {
  const { data, error } = useAnswer("definition", { tool: name });
  useEffect(() => scrollTo(0, 0), []);
  return (
    <section class="card tool" aria-label={name}>
      <a href="#tools" class="back">
        ← All tools
      </a>
      <h2>
        <code>{name}</code> {data && <Badge text={data.effect} />} {data && <Badge text={data.grade} />}
      </h2>
      <ErrorNotice error={error} />
      {data && <Description tool={data} />}
      {data?.details && (
        <details class="quiet" open={data.details.length <= MAX_UNFOLDED_LENGTH}>
          <summary>Details</summary>
          <Markdown text={data.details} />
        </details>
      )}
      {data && <CallForm {...data} />}
    </section>
  );
}

function CallForm({ name: tool, effect, input, example }: Data<"definition">) {
  const draft = openDraft(tool);
  const fields = useRef<HTMLDivElement>(null);
  const [isChecked, setChecked] = useState(false);
  const findControl = (index: number) => fields.current?.querySelectorAll<HTMLElement>("[aria-invalid]")[index];
  useEffect(() => findControl(0)?.focus({ preventScroll: true }), []);

  const view = viewSchema(input);
  const required = input.required ?? [];
  const names = [...new Set([...required, ...view.keys()])];
  const { args, errors: broken } = toArguments(draft.typed.value, view, names);
  const last = draft.last.value;
  const [result] = last?.pages ?? [];
  const isCurrent = last?.sent.args === args && broken.size === 0;
  const isRepeat = isCurrent && result?.ok === true && result.write_id !== undefined;

  function findError(name: string): string | undefined {
    if (isChecked && broken.has(name)) return broken.get(name);
    const isUnchanged = last?.typed.get(name) === draft.typed.value.get(name);
    return result?.ok === false && isUnchanged ? errorsByArgument(result.error, names).get(name) : undefined;
  }

  async function send(options: { dry_run?: boolean; is_repeat?: boolean }) {
    setChecked(broken.size > 0);
    const [first] = broken.keys();
    const select = draft.select.value || undefined;
    if (first === undefined) return draft.call({ tool, args, select, is_read: effect === "read", ...options });
    findControl(names.indexOf(first))?.focus();
  }
  // Only the Call button makes a write.
  const enter = () => send({ dry_run: effect !== "read" });

  return (
    <>
      <div ref={fields} class="fields">
        {names.map((name) => (
          <Field
            key={name}
            name={name}
            view={view.child(name)}
            isRequired={required.includes(name)}
            example={example[name]}
            typed={draft.typed.value.get(name) ?? BLANK}
            error={findError(name)}
            onChange={(typed) => draft.set(name, typed)}
            onEnter={enter}
          />
        ))}
      </div>
      <div class="row call-bar">
        <input
          aria-label="Select"
          placeholder="Select: items[].name"
          title="Which parts of the reply to show, as a JMESPath expression"
          value={draft.select.value}
          onInput={(event) => {
            draft.select.value = event.currentTarget.value;
          }}
          onKeyDown={(event) => event.key === "Enter" && !event.repeat && enter()}
        />
        <ActionButton run={() => send({ dry_run: true })}>Dry run</ActionButton>
        <ActionButton isMain asking={isRepeat && REPEAT_QUESTION} run={() => send({ is_repeat: isRepeat })}>
          Call
        </ActionButton>
        <span class="quiet" role="status">
          {draft.isRunning.value
            ? "Running…"
            : `Enter in a field makes ${effect === "read" ? "the call" : "a dry run"}.`}
        </span>
      </div>
      {last && <CallResult draft={draft} last={last} view={view} isCurrent={isCurrent} />}
    </>
  );
}
