import { useAnswer } from "../api.ts";
import { LiveList } from "../live-list.tsx";
import { ErrorNotice } from "../outcome.tsx";
import { Badge, Time } from "../values.tsx";
import { WithDetail } from "../with-detail.tsx";
import { describeSpending, Run } from "./run.tsx";
import { Schedules } from "./schedules.tsx";

const NO_RUNS = (
  <>
    No runs yet. Start one with <code>toolrail loop run FILE</code>.
  </>
);

export function Loops({ chosen }: { chosen: string | undefined }) {
  const { data: runs, error } = useAnswer("runs", {}, true);
  const list = (
    <>
      <ErrorNotice error={error} />
      <LiveList label="Runs, unfinished ones first" items={runs} keyOf={({ run_id }) => run_id} empty={NO_RUNS}>
        {({ run_id, name, status, gate, started_at, cost }) => (
          <a class="card choice" href={`#loops/${run_id}`} aria-current={run_id === chosen}>
            <div class="row spread">
              <strong class="line">{name}</strong>
              {gate ? <Badge text={`${gate} gate`} tone="warn" /> : <Badge text={status} />}
            </div>
            <p class="quiet line">
              <Time at={started_at} /> · {describeSpending(cost)}
            </p>
          </a>
        )}
      </LiveList>
      <Schedules />
    </>
  );
  return (
    <WithDetail page="loops" chosen={chosen} list={list} hint="Choose a run to follow, review or steer it.">
      {chosen && <Run run_id={chosen} />}
    </WithDetail>
  );
}

export function useWaitingRuns() {
  const { data, error } = useAnswer("openRuns", {}, { live: 5000 });
  const items = data
    ?.filter(({ status }) => status !== "running")
    .map(({ run_id, name, gate }) => {
      const text = gate ? `${name} waits at the ${gate} gate` : `${name} was interrupted`;
      return { key: run_id, text, href: `#loops/${run_id}` };
    });
  return { items, error };
}
