import { viewSchema } from "@toolrail/error-shape";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Answer, ask, useAnswer } from "./api.ts";
import { Field, type Typed, toArgs, toTyped } from "./fields.tsx";
import { ActionButton, Badge, ErrorNotice, Json, Warnings } from "./parts.tsx";

/** One tool's form, and what came of its last call. */
export function Try({ tool }: { tool: string }) {
  const { data: [definition] = [], error } = useAnswer("definition", { tool });
  const [typed, setTyped] = useState<Typed>({});
  const [select, setSelect] = useState("");
  const [result, setResult] = useState<Answer<"call">>();
  const form = useRef<HTMLFormElement>(null);
  const isBusy = useRef(false);
  useEffect(() => {
    if (definition) form.current?.querySelector<HTMLElement>("input, select, textarea")?.focus();
  }, [definition]);
  if (!definition)
    return (
      <div>
        <ErrorNotice error={error} />
      </div>
    );

  const view = viewSchema(definition.input);
  const required = definition.input.required ?? [];
  const run = async (dry_run = false) => {
    if (isBusy.current) return;
    isBusy.current = true;
    setResult(undefined);
    setResult(await ask("call", { tool, args: toArgs(typed, view), select: select || undefined, dry_run }));
    isBusy.current = false;
  };
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    run();
  };

  return (
    <section class="card" aria-label={tool}>
      <h2>
        <code>{tool}</code> <Badge text={definition.effect} /> <Badge text={definition.grade} />
      </h2>
      <p>{definition.description}</p>
      {definition.details && <p class="quiet">{definition.details.slice(0, 600)}</p>}
      <form ref={form} onSubmit={submit}>
        <div class="fields">
          {[...new Set([...required, ...view.keys()])].map((name) => (
            <Field
              key={name}
              name={name}
              view={view.child(name)}
              isRequired={required.includes(name)}
              text={typed[name] ?? ""}
              onChange={(text) => setTyped((earlier) => ({ ...earlier, [name]: text }))}
            />
          ))}
        </div>
        <div class="row">
          <input
            aria-label="Select"
            placeholder="Select, as in items[].name"
            value={select}
            onInput={(event) => setSelect(event.currentTarget.value)}
          />
          <ActionButton run={() => run(true)}>Dry run</ActionButton>
          <button type="submit" class="main">
            Call
          </button>
        </div>
      </form>
      <div aria-live="polite">
        {result && <Outcome result={result} show={setResult} again={run} correct={(args) => setTyped(toTyped(args))} />}
      </div>
    </section>
  );
}

type OutcomeProps = {
  result: Answer<"call">;
  show(result: Answer<"call">): void;
  again(): Promise<void>;
  correct(args: Record<string, unknown>): void;
};

function Outcome({ result, show, again, correct }: OutcomeProps) {
  if (!result.ok) {
    const { approval_id: id, corrected_example } = result.error;
    const confirm = async () => {
      const answered = await ask("answer", { id: String(id), granted: true });
      return answered.ok ? again() : show(answered);
    };
    const mend = corrected_example && (
      <ActionButton run={async () => correct(corrected_example)}>Use the correction</ActionButton>
    );
    return (
      <ErrorNotice error={result.error}>
        {id ? (
          <ActionButton isMain run={confirm}>
            Confirm and call
          </ActionButton>
        ) : (
          mend
        )}
      </ErrorNotice>
    );
  }
  const { status, data, dry_run, write_id, undoable, truncated, next, warnings } = result;
  return (
    <>
      <p class="row">
        <span class="badge good">{dry_run ? "nothing was sent" : status}</span>
        {write_id && <a href="#writes">{undoable ? "Can be undone under Writes" : "Recorded under Writes"}</a>}
        {truncated && (
          <span class="quiet">
            Part {truncated.part} of {truncated.parts}
          </span>
        )}
        {next && <ActionButton run={async () => show(await ask("next", { token: next }))}>Read on</ActionButton>}
      </p>
      <Warnings texts={warnings} />
      {data !== undefined && <Json value={data} />}
    </>
  );
}
