import { useState } from "preact/hooks";
import { useAnswer } from "../api.ts";
import { WithDetail } from "../with-detail.tsx";
import { WriteList } from "./list.tsx";
import { nameWrite } from "./state.tsx";
import { Write } from "./write.tsx";

const FIELDS = { write_id: "Write id", caller: "Caller", tool: "Tool" };
const IN_PROGRESS = ["reserved", "sent", "undoing"];

export function Writes({ chosen }: { chosen: string | undefined }) {
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [unsettled, setUnsettled] = useState(false);
  const filters = Object.entries(typed).flatMap(([name, text]) => (text.trim() ? [[name, text.trim()]] : []));
  const query = { ...Object.fromEntries(filters), unsettled };
  const empty =
    filters.length > 0
      ? "No write matches. Give a whole id or name."
      : unsettled
        ? "Every write is settled."
        : "No writes yet.";
  const list = (
    <>
      <search class="write-search">
        {Object.entries(FIELDS).map(([name, label]) => (
          <input
            key={name}
            type="search"
            aria-label={label}
            placeholder={label}
            autocapitalize="off"
            spellcheck={false}
            onInput={({ currentTarget }) => setTyped({ ...typed, [name]: currentTarget.value })}
          />
        ))}
        <label>
          <input type="checkbox" checked={unsettled} onChange={() => setUnsettled(!unsettled)} /> Only unsettled
        </label>
      </search>
      <WriteList key={JSON.stringify(query)} page="writes" label="Writes, newest first" {...{ empty, query, chosen }} />
    </>
  );
  return (
    <WithDetail page="writes" chosen={chosen} list={list} hint="Choose a write to read, undo or settle it.">
      {chosen && <Write write_id={chosen} />}
    </WithDetail>
  );
}

export function useUnsettledWrites() {
  const { data, error } = useAnswer("history", { unsettled: true }, { live: 5000 });
  const items = data?.rows
    .filter(({ state }) => !IN_PROGRESS.includes(state))
    .map(({ write_id, tool, caller, at }) => {
      const text = `${nameWrite({ tool })}, by ${caller}, is unsettled`;
      return { key: write_id, text, href: `#writes/${write_id}`, at };
    });
  return { items, error };
}
