import { useMemo, useState } from "preact/hooks";
import { type Data, useAnswer } from "./api.ts";
import { ErrorNotice } from "./outcome.tsx";
import { Badge, Facts, Time } from "./values.tsx";

const PAGE = 100;
const WORST_FIRST = ["F", "D", "C", "B", "A", "ungraded"];
const COLUMNS = [...WORST_FIRST, "stale", "disabled"];

type Row = Data<"grades">[number];

const namespaceOf = ({ name }: Row) => name.slice(0, name.indexOf("_"));
const isIn = (column: string, row: Row) =>
  row.grade === column || Boolean((column === "stale" && row.stale) || (column === "disabled" && row.disabled));
const worstFirst = (a: Row, b: Row) =>
  WORST_FIRST.indexOf(a.grade) - WORST_FIRST.indexOf(b.grade) || (a.score ?? 0) - (b.score ?? 0);

/** `chosen` is a namespace. */
export function Grades({ chosen }: { chosen: string | undefined }) {
  const { data, error } = useAnswer("grades", {});
  const sorted = useMemo(() => data?.toSorted(worstFirst), [data]);
  // Hundreds of namespaces are not drawn again for each key that is typed in the filter.
  const counts = useMemo(() => sorted && <Counts rows={sorted} chosen={chosen} />, [sorted, chosen]);
  const [filter, setFilter] = useState({ text: "", column: "", limit: PAGE });
  if (!sorted) return error ? <ErrorNotice error={error} /> : <p class="empty">Loading…</p>;
  if (sorted.length === 0) return <p class="empty">The catalog is empty.</p>;

  const { text, column, limit } = filter;
  const rows = sorted.filter(
    (row) =>
      (!chosen || namespaceOf(row) === chosen) &&
      (!column || isIn(column, row)) &&
      row.name.toLowerCase().includes(text.trim().toLowerCase()),
  );
  const change = (key: "text" | "column") => (event: Event) =>
    setFilter({ ...filter, limit: PAGE, [key]: (event.target as HTMLInputElement).value });
  return (
    <>
      <ErrorNotice error={error} />
      {counts}
      <div class="filters">
        <input type="search" aria-label="Filter" placeholder="Filter by name" value={text} onInput={change("text")} />
        <select aria-label="Grade" value={column} onChange={change("column")}>
          <option value="">Any grade</option>
          {COLUMNS.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
      </div>
      <p class="quiet">
        Tools{chosen && ` in ${chosen}`}, worst first: {rows.length}
      </p>
      <ul class="rows" aria-label="Grades">
        {rows.slice(0, limit).map((row) => (
          <Graded key={row.name} {...row} />
        ))}
      </ul>
      {rows.length > limit && (
        <button type="button" onClick={() => setFilter({ ...filter, limit: limit + PAGE })}>
          Show more
        </button>
      )}
    </>
  );
}

function Counts({ rows, chosen }: { rows: Row[]; chosen: string | undefined }) {
  const byNamespace = new Map<string, Row[]>();
  for (const row of rows) {
    const group = byNamespace.get(namespaceOf(row)) ?? [];
    byNamespace.set(namespaceOf(row), group);
    group.push(row);
  }
  const groups = [...byNamespace].map(([name, group]) => ({
    name,
    counts: COLUMNS.map((column) => [column, group.filter((row) => isIn(column, row)).length] as const),
    reasons: [...new Set(group.flatMap(({ disabled }) => disabled ?? []))],
  }));
  return (
    <ul class="choices tiles" aria-label="Namespaces">
      {groups.map(({ name, counts, reasons }) => (
        <li key={name}>
          <a href={name === chosen ? "#grades" : `#grades/${name}`} aria-current={name === chosen}>
            <strong>{name}</strong>
            <p class="row">
              {counts.map(([column, count]) => count > 0 && <Badge key={column} text={column} count={count} />)}
            </p>
            {reasons.length > 0 && <p class="warning">{reasons.slice(0, 3).join("; ")}</p>}
          </a>
        </li>
      ))}
    </ul>
  );
}

function Graded({ name, grade, score, stale, disabled }: Row) {
  const [isOpen, setOpen] = useState(false);
  return (
    <li>
      <details class="card slim" onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          <Badge text={grade} /> <span class="quiet">{score?.toFixed(1)}</span> <code>{name}</code>{" "}
          {stale && <Badge text={`stale: ${stale}`} tone="warn" />}{" "}
          {disabled && <span class="warning">{disabled}</span>}
        </summary>
        {isOpen && <Findings name={name} />}
      </details>
    </li>
  );
}

function Findings({ name }: { name: string }) {
  const { data, error } = useAnswer("grade", { tool: name });
  if (!data) return <ErrorNotice error={error} />;
  const [stored] = data;
  const link = <a href={`#tools/${name}`}>Try it</a>;
  if (!stored)
    return (
      <p>
        It has never been graded. Run <code>toolrail grade {name}</code>. {link}
      </p>
    );
  const { pretest, reason, next_step, judgement, findings, graded_at } = stored;
  return (
    <>
      <Facts
        of={{ pretest: pretest.replace("_", " "), reason, next_step, judgement, graded: <Time at={graded_at} /> }}
      />
      <ul>
        {findings.map(({ code, message, fix }) => (
          <li key={code + message}>
            <code>{code}</code> {message}
            <p class="quiet">{fix}</p>
          </li>
        ))}
      </ul>
      {link}
    </>
  );
}
