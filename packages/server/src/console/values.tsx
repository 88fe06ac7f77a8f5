import { type ComponentChildren, isValidElement } from "preact";

const TONES: Record<string, string[]> = {
  good: ["read", "succeeded", "passed", "A", "B"],
  warn: ["write", "C", "D", "sent", "unknown", "undo_unknown", "awaiting_approval", "interrupted", "running", "stale"],
  bad: ["destructive", "failed", "F", "undo_failed", "undo_conflict", "spinning", "drift", "blocked", "out_of_budget"],
};

export function Badge({ text, tone, count }: { text: string; count?: number; tone?: "good" | "warn" | "bad" }) {
  const shown = tone ?? Object.keys(TONES).find((each) => TONES[each]?.includes(text));
  return (
    <span class={`badge ${shown ?? ""}`}>
      {text.replaceAll("_", " ")}
      {count !== undefined && ` · ${count}`}
    </span>
  );
}

/** Text as it is, and anything else as indented JSON. */
export const toText = (value: unknown) => (typeof value === "string" ? value : (JSON.stringify(value, null, 2) ?? ""));

export function Json({ value }: { value: unknown }) {
  return <pre>{toText(value)}</pre>;
}

export function Time({ at }: { at: string | number }) {
  const date = new Date(at);
  const isToday = date.toDateString() === new Date().toDateString();
  return <time dateTime={date.toISOString()}>{isToday ? date.toLocaleTimeString() : date.toLocaleString()}</time>;
}

/** Named values. Those that are undefined are left out. */
export function Facts({ of }: { of: Record<string, unknown> }) {
  const given = Object.entries(of).filter(([, value]) => value !== undefined);
  if (given.length === 0) return null;
  return (
    <dl class="facts">
      {given.map(([name, value]) => (
        <div key={name}>
          <dt>{name.replaceAll("_", " ")}</dt>
          <dd>{toFact(value)}</dd>
        </div>
      ))}
    </dl>
  );
}

function toFact(value: unknown): ComponentChildren {
  if (isValidElement(value)) return value;
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value) && value.length > 0 && value.every((each) => typeof each === "string"))
    return value.join(value.some((each) => each.includes(" ")) ? "\n" : ", ");
  if (value === "") return '""';
  return value && typeof value === "object" ? <Json value={value} /> : String(value);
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
