import type { ToolError } from "@toolrail/error-shape";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

const TONES: Record<string, string[]> = {
  good: ["read", "succeeded", "passed", "A", "B"],
  warn: ["write", "C", "D", "sent", "unknown", "undo_unknown", "awaiting_approval", "interrupted", "running", "stale"],
  bad: ["destructive", "failed", "F", "undo_failed", "undo_conflict", "spinning", "drift", "blocked", "out_of_budget"],
};

export function Badge({ text }: { text: string }) {
  const tone = Object.keys(TONES).find((each) => TONES[each]?.includes(text));
  return <span class={`badge ${tone ?? ""}`}>{text.replaceAll("_", " ")}</span>;
}

export function Json({ value }: { value: unknown }) {
  return <pre>{typeof value === "string" ? value : JSON.stringify(value, null, 2)}</pre>;
}

export function Time({ at }: { at: string | number }) {
  const date = new Date(at);
  const isToday = date.toDateString() === new Date().toDateString();
  return <time dateTime={date.toISOString()}>{isToday ? date.toLocaleTimeString() : date.toLocaleString()}</time>;
}

export function ErrorNotice({ error, children }: { error: ToolError | undefined; children?: ComponentChildren }) {
  if (!error) return null;
  return (
    <div class="fault" role="alert">
      <p>
        <strong>{error.code}</strong> {error.message}
      </p>
      {error.upstream !== undefined && <Json value={error.upstream} />}
      {children || <p class="quiet">{error.next_step}</p>}
    </div>
  );
}

export function Warnings({ texts = [] }: { texts: string[] | undefined }) {
  return (
    <>
      {texts.map((text) => (
        <p key={text} class="warning">
          {text}
        </p>
      ))}
    </>
  );
}

type ActionButtonProps = { run(): Promise<unknown>; asking?: string; isMain?: boolean; children: ComponentChildren };

/** A button that asks first if it should, and cannot be pressed twice. It keeps the focus while it works. */
export function ActionButton({ run, asking, isMain, children }: ActionButtonProps) {
  const [isBusy, setBusy] = useState(false);
  const press = async () => {
    if (isBusy || (asking && !confirm(asking))) return;
    setBusy(true);
    await run().finally(() => setBusy(false));
  };
  return (
    <button type="button" class={isMain ? "main" : ""} aria-disabled={isBusy} onClick={press}>
      {children}
    </button>
  );
}

/** Runs what a person decided, keeps its error for showing, and reloads what it changed. */
export function useDecision(reload: () => Promise<void>) {
  const [error, setError] = useState<ToolError>();
  const decide = async (asked: Promise<{ ok: true } | { ok: false; error: ToolError }>) => {
    const result = await asked;
    setError(result.ok ? undefined : result.error);
    await reload();
  };
  return { error, decide };
}
