import { useEffect, useRef, useState } from "preact/hooks";
import { useAnswer } from "./api.ts";
import { Badge, ErrorNotice, Warnings } from "./parts.tsx";
import { Try } from "./try.tsx";

const TYPING_PAUSE_MILLISECONDS = 150;

export function Tools({ chosen }: { chosen: string | undefined }) {
  const [query, setQuery] = useState("");
  const { data: tools = [], error, warnings } = useAnswer("search", { query });
  const box = useRef<HTMLInputElement>(null);
  const pause = useRef<number>();
  const typed = () => {
    clearTimeout(pause.current);
    pause.current = window.setTimeout(() => setQuery(box.current?.value ?? ""), TYPING_PAUSE_MILLISECONDS);
  };
  useEffect(() => {
    const jump = (event: KeyboardEvent) => {
      if (event.key !== "/" || (event.target as Element).matches("input, textarea, select")) return;
      event.preventDefault();
      box.current?.select();
    };
    box.current?.focus();
    addEventListener("keydown", jump);
    return () => removeEventListener("keydown", jump);
  }, []);

  return (
    <div class="split">
      <section aria-label="Tools">
        <input
          ref={box}
          type="search"
          aria-label="Search"
          placeholder="What do you want to do?  ( / )"
          onInput={typed}
        />
        <ErrorNotice error={error} />
        <Warnings texts={warnings} />
        <ul class="choices">
          {tools.map(({ name, effect, grade, description }) => (
            <li key={name}>
              <a href={`#tools/${name}`} aria-current={name === chosen}>
                <code>{name}</code> <Badge text={effect} /> {grade !== "ungraded" && <Badge text={grade} />}
                <p class="quiet">{description}</p>
              </a>
            </li>
          ))}
        </ul>
      </section>
      {chosen ? <Try key={chosen} tool={chosen} /> : <p class="empty">Choose a tool to try it.</p>}
    </div>
  );
}
