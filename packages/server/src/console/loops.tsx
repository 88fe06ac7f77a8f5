import { describeCost } from "@toolrail/loop-runtime/decide";
import { ask, type Data, useAnswer } from "./api.ts";
import { ActionButton, Badge, ErrorNotice, Time, useDecision } from "./parts.tsx";

function spentBy(cost: Data<"runs">[number]["cost"]): string {
  const time = cost.seconds < 120 ? `${cost.seconds} s` : `${Math.round(cost.seconds / 60)} min`;
  return `${time} · ${describeCost(cost) ?? "cost unknown"}`;
}

export function Loops({ chosen }: { chosen: string | undefined }) {
  const { data: runs, error } = useAnswer("runs", {}, true);
  const shown = chosen ?? runs?.[0]?.run_id;
  if (!runs) return <ErrorNotice error={error} />;
  if (!shown)
    return (
      <p class="empty">
        No runs yet. Start one with <code>toolrail loop run FILE</code>.
      </p>
    );
  return (
    <div class="split">
      <ul class="choices" aria-label="Runs">
        {runs.map(({ run_id, name, status, started_at, cost }) => (
          <li key={run_id}>
            <a href={`#loops/${run_id}`} aria-current={run_id === shown}>
              <strong>{name}</strong> <Badge text={status} />
              <p class="quiet">
                <Time at={started_at} /> · {spentBy(cost)}
              </p>
            </a>
          </li>
        ))}
      </ul>
      <Run key={shown} run_id={shown} />
    </div>
  );
}

function Run({ run_id }: { run_id: string }) {
  const { data, error, reload } = useAnswer("run", { run_id }, true);
  const { error: refusal, decide } = useDecision(reload);
  if (!data)
    return (
      <div>
        <ErrorNotice error={error} />
      </div>
    );
  const { name, status, iterations, cost, branch, gate, activity, next_step } = data.summary;
  return (
    <section class="card" aria-label={run_id}>
      <h2>
        {name} <Badge text={status} />
      </h2>
      <p>{data.goal}</p>
      <p class="quiet">
        Iterations: {iterations} · {spentBy(cost)}
        {branch && (
          <>
            {" "}
            · <code>{branch}</code>
          </>
        )}
      </p>
      <ErrorNotice error={refusal} />
      <ol class="timeline">
        {data.moments.map(({ position, at, lines }) => (
          <li key={position}>
            <Time at={at} />
            <div>{lines.join("\n")}</div>
          </li>
        ))}
      </ol>
      <p class="quiet">{activity ?? next_step}</p>
      <p class="row">
        {gate && (
          <ActionButton isMain run={() => decide(ask("approveRun", { run_id, gate }))}>
            Approve the {gate} gate
          </ActionButton>
        )}
        {(status === "running" || status === "awaiting_approval") && (
          <ActionButton asking={`Stop ${name}?`} run={() => decide(ask("stopRun", { run_id }))}>
            Stop
          </ActionButton>
        )}
      </p>
    </section>
  );
}
