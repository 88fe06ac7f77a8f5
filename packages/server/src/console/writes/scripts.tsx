import { useAnswer } from "../api.ts";
import { describeRequest } from "../approvals/request.tsx";
import { LiveList } from "../live-list.tsx";
import { ErrorNotice } from "../outcome.tsx";
import { Badge } from "../values.tsx";
import { WithDetail } from "../with-detail.tsx";
import { WriteList } from "./list.tsx";
import { Write } from "./write.tsx";

/** The scripts that wait for a person, and those that have written. */
export function Scripts({ chosen }: { chosen: string | undefined }) {
  const { data, error } = useAnswer("approvals", {}, true);
  const waiting = data?.requests.filter(({ question }) => question.script);
  const list = (
    <>
      <ErrorNotice error={error} />
      <div class="waiting-scripts">
        <LiveList label="Waiting for approval" items={waiting} keyOf={({ id }) => id} empty="No script is waiting.">
          {(request) => (
            <a class="card choice" href={`#approvals/${request.id}`}>
              <div class="row spread">
                <strong class="line">{describeRequest(request)}</strong>
                <Badge text="review" tone="warn" />
              </div>
              <p class="quiet line">
                <code>{request.question.script?.code.slice(0, 120)}</code>
              </p>
            </a>
          )}
        </LiveList>
      </div>
      <WriteList
        page="scripts"
        label="Runs, newest first"
        empty="No script has written yet."
        query={{ tool: "run" }}
        chosen={chosen}
      />
    </>
  );
  return (
    <WithDetail
      page="scripts"
      chosen={chosen}
      list={list}
      hint="Choose a run to read its code and writes, or to undo it."
    >
      {chosen && <Write write_id={chosen} />}
    </WithDetail>
  );
}
