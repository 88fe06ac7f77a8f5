import { ActionButton, decide } from "../action.tsx";
import { ask, useAnswer } from "../api.ts";
import { LiveList } from "../live-list.tsx";
import { ErrorNotice } from "../outcome.tsx";
import { Badge, Time } from "../values.tsx";

/** The schedules that start runs, if there are any. The dialog names the schedule, should a row move. */
export function Schedules() {
  const { data = [], error } = useAnswer("schedules", {}, { live: 10_000 });
  if (data.length === 0) return <ErrorNotice error={error} />;
  return (
    <LiveList label="Schedules" items={data} keyOf={({ id }) => id} empty="None.">
      {({ id, name, schedule, status, next_run }) => (
        <div class="card slim row spread">
          <div>
            <strong>{name}</strong> <Badge text={status} />
            <p class="quiet">
              <code>{schedule}</code>{" "}
              {next_run && (
                <>
                  · next at <Time at={next_run} />
                </>
              )}
            </p>
          </div>
          <ActionButton
            isDanger
            asking={<p>End the schedule of {name}? A run that is under way goes on.</p>}
            run={() => decide(`End the schedule of ${name}`, ask("stopSchedule", { id }))}
          >
            End
          </ActionButton>
        </div>
      )}
    </LiveList>
  );
}
