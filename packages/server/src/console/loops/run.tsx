import { describeCost } from "@toolrail/loop-runtime/decide";
import { useEffect } from "preact/hooks";
import { notice } from "../action.tsx";
import { type Data, useAnswer, useRead } from "../api.ts";
import { Markdown } from "../markdown.tsx";
import { ErrorNotice } from "../outcome.tsx";
import { Badge, Facts, Time, Warnings } from "../values.tsx";
import { Controls } from "./controls.tsx";
import { Diff } from "./diff.tsx";
import { Output } from "./output.tsx";

type RunData = Data<"run">;

export function describeSpending(cost: RunData["summary"]["cost"]): string {
  const time = cost.seconds < 120 ? `${cost.seconds} s` : `${Math.round(cost.seconds / 60)} min`;
  return `${time} · ${describeCost(cost) ?? "cost unknown"}`;
}

export function Run({ run_id }: { run_id: string }) {
  const { data: run, error } = useAnswer("run", { run_id }, true);
  // The diff is read anew for each halt and iteration, so it always belongs to the gate beside it.
  const version = run && [run.halts, run.summary.iterations, run.summary.status];
  const changes = useRead<Data<"runDiff">>("console/runDiff", { run_id, version }, { enabled: Boolean(run) });
  // "Approve the plan gate: done" must not stand beside the next gate. An error stays, since it may not have been read.
  useEffect(() => {
    if (notice.value?.result.ok) notice.value = undefined;
  }, [run?.halts]);
  if (!run) return error ? <ErrorNotice error={error} /> : <p class="empty">Loading…</p>;
  const { name, status, gate, iterations, cost, branch, activity, reason, next_step } = run.summary;
  const { goal, plan, tasks, verdict, review, messages, limits } = run;
  return (
    <section class="card decision run" aria-label={run_id}>
      <h2>
        {name} {gate ? <Badge text={`${gate} gate`} tone="warn" /> : <Badge text={status} />}
      </h2>
      <Facts
        of={{
          id: <code>{run_id}</code>,
          branch: branch ? <code>{branch}</code> : undefined,
          iterations: `${iterations} of ${limits.iterations}`,
          spent: describeSpending(cost),
        }}
      />
      <Controls run={run} isLoaded={Boolean(changes.data ?? changes.error)} />
      <ErrorNotice error={error} />
      <p>
        {status === "interrupted" ? "The process that ran it has died. Resume it, or stop it." : (activity ?? reason)}
      </p>
      {!gate && status !== "running" && <p class="quiet">{next_step}</p>}
      <Warnings texts={run.warnings} />
      {review && <Merge review={review} />}

      <h3>Goal</h3>
      <Markdown text={goal} />
      <Commands commands={run.commands} isOpen={gate === "start"} />
      {plan && <h3>Plan</h3>}
      {plan && <Markdown text={plan} />}
      {tasks.length > 0 && <h3>Tasks</h3>}
      {[...tasks.entries()].map(([position, task]) => (
        <p key={position}>
          <Badge text={task.status} tone={task.status === "done" ? "good" : undefined} /> {task.task}{" "}
          <span class="quiet">{task.reason}</span>
        </p>
      ))}
      <Checks checks={run.checks} />
      {verdict && (
        <p>
          <Badge text={`judge: ${verdict.verdict}`} tone={verdict.verdict === "pass" ? "good" : "bad"} />{" "}
          {verdict.reason}
        </p>
      )}
      {messages.length > 0 && <h3>Messages to the agent</h3>}
      {[...messages.entries()].map(([position, message]) => (
        <pre key={position}>{message}</pre>
      ))}

      <h3>Changes</h3>
      <ErrorNotice error={changes.error} />
      {changes.data && (
        <Diff
          patch={changes.data.diff}
          empty={branch ? "None yet." : "This run works without git, so it has no diff."}
        />
      )}
      <h3>Output</h3>
      <Output run_id={run_id} isLive={status === "running"} />
      <h3>Timeline</h3>
      <ol class="timeline">
        {run.moments.map(({ position, at, lines }) => (
          <li key={position}>
            <Time at={at} />
            <div>{lines.join("\n")}</div>
          </li>
        ))}
      </ol>
      <details>
        <summary>The report</summary>
        <Markdown text={run.report} />
      </details>
    </section>
  );
}

/** Before the start there is nothing else to judge a run by. */
function Commands({ commands, isOpen }: Pick<RunData, "commands"> & { isOpen: boolean }) {
  const facts = Object.entries(commands).map(([name, value = []]) => {
    const lines = [value].flat();
    return [name, lines.length > 0 ? <code>{lines.join("\n")}</code> : undefined];
  });
  return (
    <details open={isOpen}>
      <summary>What it runs</summary>
      <Facts of={Object.fromEntries(facts)} />
    </details>
  );
}

function Merge({ review }: { review: NonNullable<RunData["review"]> }) {
  const { merge, conflicts, not_on_branch, suspect_lines = [] } = review;
  const warnings = [
    ...(merge === "conflict" ? [`The branch does not merge. It conflicts in ${conflicts.join(", ")}.`] : []),
    ...(merge === "unknown" ? ["It is not known whether the branch merges."] : []),
    ...(not_on_branch.length > 0 ? [`Ignored by git, so not on the branch: ${not_on_branch.join(", ")}`] : []),
    ...suspect_lines.map(({ file, line, reason }) => `Check this line of ${file} (${reason}): ${line}`),
  ];
  return <Warnings texts={warnings} />;
}

function Checks({ checks }: Pick<RunData, "checks">) {
  return (
    <>
      <h3>Checks</h3>
      {checks.length === 0 && <p class="quiet">None has run yet.</p>}
      {checks.map(({ id, label, status, summary, output }) => (
        <details key={id}>
          <summary>
            <Badge text={status} /> <code>{label}</code> <span class="quiet">{summary}</span>
          </summary>
          <pre>{output || "It printed nothing."}</pre>
        </details>
      ))}
    </>
  );
}
