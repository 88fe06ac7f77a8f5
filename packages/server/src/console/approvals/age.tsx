import { signal } from "@preact/signals";

const UNITS = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
] as const;

const now = signal(Date.now());
setInterval(() => {
  now.value = Date.now();
}, 10_000);

/** How long ago something happened. It keeps itself up to date. */
export function Age({ at }: { at: string }) {
  const age = now.value - Date.parse(at);
  const [unit, length = 1] = UNITS.find(([, each]) => age >= each) ?? [];
  return (
    <time dateTime={at} title={new Date(at).toLocaleString()}>
      {unit ? new Intl.RelativeTimeFormat("en").format(-Math.floor(age / length), unit) : "just now"}
    </time>
  );
}
