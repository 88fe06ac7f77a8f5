import { useState } from "preact/hooks";
import { type Data, useAnswer } from "./api.ts";
import { Badge, ErrorNotice, Time } from "./parts.tsx";

const PAGE = 100;
const WORST_FIRST = ["F", "D", "C", "B", "A", "ungraded"];

export function Grades({ chosen }: { chosen: string | undefined }) {
  const { data: namespaces, error } = useAnswer("namespaces", {});
  const namespace = chosen ?? namespaces?.[0]?.name;
  return (
    <>
      <ErrorNotice error={error} />
      <nav class="row" aria-label="Namespaces">
        {namespaces?.map(({ name }) => (
          <a key={name} href={`#grades/${name}`} aria-current={name === namespace ? "page" : undefined}>
            {name}
          </a>
        ))}
      </nav>
      {namespaces?.length === 0 && <p class="empty">The catalog is empty.</p>}
      {namespace && <GradesOf key={namespace} namespace={namespace} />}
    </>
  );
}

function GradesOf({ namespace }: { namespace: string }) {
  const { data, error } = useAnswer("grades", { namespace });
  const [shown, setShown] = useState(PAGE);
  if (!data) return <ErrorNotice error={error} />;
  if (data.length === 0)
    return (
      <p class="empty">
        Not graded yet. Run <code>toolrail grade {namespace}</code>.
      </p>
    );
  const sorted = data.toSorted((a, b) => WORST_FIRST.indexOf(a.grade) - WORST_FIRST.indexOf(b.grade));
  return (
    <>
      {sorted.slice(0, shown).map((grade) => (
        <Graded key={grade.name} {...grade} />
      ))}
      {data.length > shown && (
        <button type="button" onClick={() => setShown(shown + PAGE)}>
          Show more
        </button>
      )}
    </>
  );
}

function Graded({ name, grade, stale, reason, next_step, findings, graded_at }: Data<"grades">[number]) {
  return (
    <details class="card" open={grade === "F"}>
      <summary>
        <Badge text={grade} /> {stale && <Badge text="stale" />} <code>{name}</code>{" "}
        <span class="quiet">
          {reason}
          {findings.length > 0 && ` · ${findings.length} to mend`}
        </span>
      </summary>
      {next_step && <p>{next_step}</p>}
      <ul>
        {findings.map(({ code, message, fix }) => (
          <li key={code + message}>
            <code>{code}</code> {message}
            <p class="quiet">{fix}</p>
          </li>
        ))}
      </ul>
      <p class="quiet">
        Graded <Time at={graded_at} /> · <a href={`#tools/${name}`}>Try it</a>
      </p>
    </details>
  );
}
