import { useEffect, useState } from "preact/hooks";
import { useAnswer } from "../api.ts";
import { ErrorNotice } from "../outcome.tsx";

const MAX_LENGTH = 200_000;

/** What a run's agents print, as it arrives. The box has a fixed height, and stays at its end unless it is scrolled. */
export function Output({ run_id, isLive }: { run_id: string; isLive: boolean }) {
  const [{ text, offset }, setRead] = useState<{ text: string; offset?: number }>({ text: "" });
  const { data, error } = useAnswer("runOutput", { run_id, offset }, { live: isLive ? 1000 : 5000 });
  useEffect(() => {
    if (!data || data.offset === offset) return;
    // The delay keeps a busy agent from causing one request after another.
    const next = { text: (text + data.text).slice(-MAX_LENGTH), offset: data.offset };
    const timer = setTimeout(() => setRead(next), offset === undefined ? 0 : 250);
    return () => clearTimeout(timer);
  }, [data, offset, text]);
  return (
    <>
      <pre class="output" role="log" aria-label="Output" aria-live="off">
        <span>{text || "Nothing has been printed."}</span>
      </pre>
      <ErrorNotice error={error} />
    </>
  );
}
