import { useRef } from "preact/hooks";
import { useAnswer } from "../api.ts";
import { LiveList } from "../live-list.tsx";
import { ErrorNotice } from "../outcome.tsx";
import { Decision } from "./decision.tsx";
import { describeRequest, Request } from "./request.tsx";
import "../decisions.css";

/** Every request that waits, and the recent decisions; or with `chosen`, only that request and its decision. */
export function Approvals({ chosen }: { chosen: string | undefined }) {
  const { data, error } = useAnswer("approvals", {}, true);
  const { data: decisions, error: decisionsError } = useAnswer("decisions", {}, true);
  // A request that is gone keeps its place and its height, so its tools must stay known.
  const tools = Object.assign(useRef({}).current, data?.tools);
  const isShown = ({ id }: { id: string }) => !chosen || id === chosen;
  return (
    <div key={chosen}>
      {chosen && <a href="#approvals">← All approvals</a>}
      <ErrorNotice error={error ?? decisionsError} />
      <div class="beside">
        <LiveList
          label="Waiting for a person"
          items={data?.requests.filter(isShown)}
          keyOf={({ id }) => id}
          empty={chosen ? `${chosen} is not waiting.` : "Nothing is waiting."}
        >
          {(request, isGone) => (
            <Request
              request={request}
              tools={tools}
              isGone={isGone}
              decision={decisions?.find(({ id }) => id === request.id)}
            />
          )}
        </LiveList>
        <LiveList
          label="Recent decisions"
          items={decisions?.filter(isShown)}
          keyOf={({ id }) => id}
          empty={chosen ? "There is no recent decision on it." : "No decisions yet."}
        >
          {(decision) => <Decision decision={decision} />}
        </LiveList>
      </div>
    </div>
  );
}

export function useWaitingApprovals() {
  const { data, error } = useAnswer("approvals", {}, { live: 5000 });
  const items = data?.requests.map((request) => {
    return { key: request.id, text: describeRequest(request), href: `#approvals/${request.id}`, at: request.asked_at };
  });
  return { items, error };
}
