import { useState } from "preact/hooks";
import { type Input, useAnswer } from "../api.ts";
import { LiveList } from "../live-list.tsx";
import { ErrorNotice } from "../outcome.tsx";
import { Time, Warnings } from "../values.tsx";
import { nameWrite, State } from "./state.tsx";

type ListProps = { page: string; label: string; empty: string; query: Input<"history">; chosen: string | undefined };

/** The writes that match `query`, a page at a time. For another query, give the list another `key`. */
export function WriteList({ page, label, empty, query, chosen }: ListProps) {
  const [starts, setStarts] = useState<string[]>([]);
  const before = starts.at(-1);
  const { data, error, warnings } = useAnswer("history", { ...query, before }, true);
  const oldest = data?.hasMore ? data.rows.at(-1)?.write_id : undefined;
  const turnTo = (next: string[]) => (event: MouseEvent) => {
    if (event.detail > 1) return;
    setStarts(next);
    (event.target as Element).closest(".list")?.firstElementChild?.scrollIntoView({ block: "center" });
  };
  return (
    <>
      <ErrorNotice error={error} />
      <Warnings texts={warnings} />
      <LiveList key={before} label={label} items={data?.rows} keyOf={({ write_id }) => write_id} empty={empty}>
        {(row) => (
          <a class="card choice" href={`#${page}/${row.write_id}`} aria-current={row.write_id === chosen}>
            <div class="row spread">
              <strong class="line">{nameWrite(row)}</strong>
              <State write={row} />
            </div>
            <p class="quiet line">
              <code>{row.summary ?? "No longer kept"}</code>
            </p>
            <p class="quiet line">
              <Time at={row.at} /> · {row.caller}
              {row.parent && " · part of a batch or script"}
            </p>
          </a>
        )}
      </LiveList>
      {(before || oldest) && (
        <div class="row spread">
          <button type="button" disabled={!before} onClick={turnTo(starts.slice(0, -1))}>
            Newer
          </button>
          <button type="button" disabled={!oldest} onClick={turnTo([...starts, oldest ?? ""])}>
            Older
          </button>
        </div>
      )}
    </>
  );
}
