// An action applies once, to exactly what was on screen.
import { signal } from "@preact/signals";
import type { Result } from "@toolrail/gateway";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { reloadAll } from "./api.ts";
import { Outcome } from "./outcome.tsx";

/** The usual longest gap in a double click, and about the time in which a person notices a change. */
const PAUSE_MILLISECONDS = 500;

const isPaused = signal(false);
let pause: number | undefined;

/** Makes every action button ignore presses for a moment, because what is under the pointer may have changed. */
export function pauseActions(): void {
  isPaused.value = true;
  clearTimeout(pause);
  pause = window.setTimeout(() => {
    isPaused.value = false;
  }, PAUSE_MILLISECONDS);
}

/** True inside a row that the server no longer lists. */
export const IsGone = createContext(false);

type ActionButtonProps = {
  /** It gets the values of any named fields in `asking`. */
  run(fields: FormData): unknown;
  /** What the button acts on, if that can change in place. After a change, presses are ignored for a moment. */
  subject?: string;
  /** Shown in a dialog first. The dialog keeps `asking` and `run` as they were at the press. */
  asking?: ComponentChildren;
  isMain?: boolean;
  isDanger?: boolean;
  disabled?: boolean;
  children: ComponentChildren;
};

/** Ignores a press while it works, just after it has appeared, and just after any other action. It keeps the focus. */
export function ActionButton(props: ActionButtonProps) {
  const { subject, asking, isMain, isDanger, children } = props;
  const [isBusy, setBusy] = useState(false);
  const [asked, setAsked] = useState<ActionButtonProps>();
  const [seen, setSeen] = useState<{ subject?: string }>();
  useEffect(() => {
    const timer = setTimeout(() => setSeen({ subject }), PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [subject]);
  const isOff = useContext(IsGone) || props.disabled;
  const isIgnored = isOff || isBusy || !seen || seen.subject !== subject;

  const start = async ({ run }: ActionButtonProps, fields = new FormData()) => {
    setBusy(true);
    try {
      await run(fields);
    } finally {
      setBusy(false);
    }
  };
  const press = (event: MouseEvent) => {
    // `detail` counts clicks by the system's own double-click time, which may be longer than the pause.
    if (isIgnored || isPaused.value || event.detail > 1) return;
    pauseActions();
    if (asking) setAsked(props);
    else start(props);
  };
  return (
    <>
      <button
        type="button"
        class={[isMain && "main", isDanger && "danger", isOff && "off"].filter(Boolean).join(" ")}
        aria-disabled={isIgnored || isPaused.value}
        aria-busy={isBusy}
        onClick={press}
        onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
      >
        {children}
      </button>
      {asked && <Question {...asked} run={(fields) => start(asked, fields)} onClose={() => setAsked(undefined)} />}
    </>
  );
}

function Question({ asking, run, isDanger, children, onClose }: ActionButtonProps & { onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const confirm = () => {
    if (!form.current?.reportValidity()) return;
    run(new FormData(form.current));
    dialog.current?.close();
  };
  return (
    <dialog ref={dialog} onClose={onClose}>
      <form ref={form} onSubmit={(event) => event.preventDefault()}>
        {asking}
        <div class="row end">
          <button type="button" onClick={(event) => event.detail > 1 || dialog.current?.close()}>
            Cancel
          </button>
          <ActionButton isMain isDanger={isDanger} run={confirm}>
            {children}
          </ActionButton>
        </div>
      </form>
    </dialog>
  );
}

/** The last decision and its result. */
export const notice = signal<{ title: string; result: Result } | undefined>(undefined);

/**
 * Shows the result of a decision at the foot of the window, and reloads what the page shows.
 *
 * @example
 * <ActionButton run={() => decide(`Approve ${id}`, ask("answer", { id, granted: true }))}>Approve</ActionButton>
 */
export async function decide<Answer extends Result>(title: string, asked: Promise<Answer>): Promise<Answer> {
  notice.value = undefined;
  const result = await asked;
  notice.value = { title, result };
  await reloadAll();
  return result;
}

/** It lies over the page, so it is always in view and moves nothing. */
export function Notice() {
  const { title, result } = notice.value ?? {};
  const dismiss = () => {
    notice.value = undefined;
    pauseActions();
  };
  return (
    <div role="status" aria-label="Last action">
      {result && (
        <div class="notice card">
          <strong>{title}</strong>
          <button type="button" onClick={dismiss}>
            Dismiss
          </button>
          <Outcome result={result} isBrief />
        </div>
      )}
    </div>
  );
}
