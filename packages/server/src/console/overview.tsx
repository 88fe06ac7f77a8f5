import { ActionButton, decide } from "./action.tsx";
import { ask, useAnswer } from "./api.ts";
import { LiveList } from "./live-list.tsx";
import { ErrorNotice } from "./outcome.tsx";
import { PAGES, type Waiting } from "./pages.ts";
import { Badge, Time } from "./values.tsx";

const MAX_FOR_EACH_PAGE = 10;

/** The first page: what needs a person now. */
export function Overview() {
  // The pages are fixed, so the hooks run in the same order each time.
  const all = PAGES.flatMap(({ name, useWaiting }) => (useWaiting ? { name, ...useWaiting() } : []));
  // A page's rows wait for those of the pages before it, so that a slow answer inserts nothing above them.
  const loading = all.findIndex(({ items, error }) => !items && !error);
  const rows = (loading < 0 ? all : all.slice(0, loading)).flatMap(({ name, items = [] }) => {
    const more: Waiting = { key: "more", text: "There are more", href: `#${name.toLowerCase()}` };
    const shown = items.length > MAX_FOR_EACH_PAGE ? [...items.slice(0, MAX_FOR_EACH_PAGE), more] : items;
    return shown.map((item) => ({ ...item, page: name }));
  });
  const errors = all.filter(({ error }) => error);
  return (
    <>
      {errors.map(({ name, error }) => (
        <ErrorNotice key={name} error={error} />
      ))}
      <LiveList
        label="What needs a person now"
        items={loading < 0 || rows.length > 0 ? rows : undefined}
        keyOf={({ page, key }) => `${page}/${key}`}
        empty={errors.length > 0 ? "Some pages could not be checked." : "Nothing needs you now."}
      >
        {({ page, text, href, at }) => (
          <a class="card slim waiting" href={href}>
            <span>
              <Badge text={page} />
            </span>
            <span>{text}</span>
            {at && <Time at={at} />}
          </a>
        )}
      </LiveList>
      {loading < 0 && <MarkedCallers />}
    </>
  );
}

/** The callers whose writes need a person because of `policy.untrusted`. The dialog names the caller, should a row move. */
function MarkedCallers() {
  const { data = [], error } = useAnswer("untrusted", {}, { live: 5000 });
  if (data.length === 0) return <ErrorNotice error={error} />;
  return (
    <LiveList label="Callers that have read untrusted text" items={data} keyOf={({ caller }) => caller} empty="None.">
      {({ caller, seconds }) => (
        <div class="card slim row spread">
          <span>
            Each write of <strong>{caller}</strong> needs a person, for {Math.ceil(seconds / 60)} more minutes.
          </span>
          <ActionButton
            asking={<p>Clear the mark of {caller}? Do so only once the conversation that read the text is over.</p>}
            run={() => decide(`Clear the mark of ${caller}`, ask("clearUntrusted", { caller }))}
          >
            Clear
          </ActionButton>
        </div>
      )}
    </LiveList>
  );
}
