import { type Failure, failure } from "@toolrail/error-shape";
import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import type { ConsoleActions } from "../routes/console-actions.ts";

const POLL_MILLISECONDS = 2000;

type Name = keyof ConsoleActions;
type Input<Action extends Name> = Parameters<ConsoleActions[Action]>[0];
export type Answer<Action extends Name> = Awaited<ReturnType<ConsoleActions[Action]>>;
export type Data<Action extends Name> = NonNullable<Exclude<Answer<Action>, Failure>["data"]>;

/** Kept for this tab only. */
export const token = {
  get: () => sessionStorage.getItem("token") ?? "",
  set: (value: string) => sessionStorage.setItem("token", value),
};

export async function ask<Action extends Name>(action: Action, input: Input<Action>): Promise<Answer<Action>> {
  try {
    const headers = { authorization: `Bearer ${token.get()}`, "content-type": "application/json" };
    return await (await fetch(`console/${action}`, { method: "POST", headers, body: JSON.stringify(input) })).json();
  } catch {
    const nextStep = "Check that it is running. If this was a write, look under Writes before you repeat it.";
    return failure("UNAVAILABLE", "The server did not answer", nextStep, { safe_to_retry: false }) as Answer<Action>;
  }
}

/** An action's latest answer, asked for again when its input changes and, with `isLive`, while the tab is in view. */
export function useAnswer<Action extends Name>(action: Action, input: Input<Action>, isLive = false) {
  const [answer, setAnswer] = useState<Answer<Action>>();
  const newest = useRef(0);
  const asked = JSON.stringify(input);
  const reload = useCallback(async () => {
    const turn = ++newest.current;
    const got = await ask(action, JSON.parse(asked));
    // A slow answer to an earlier question must not replace a later one.
    if (turn === newest.current) setAnswer(got);
  }, [action, asked]);

  useEffect(() => {
    let timer: number | undefined;
    let isStopped = false;
    const poll = async (isFirst: boolean) => {
      if (isFirst || !document.hidden) await reload();
      if (isLive && !isStopped) timer = window.setTimeout(() => poll(false), POLL_MILLISECONDS);
    };
    poll(true);
    return () => {
      isStopped = true;
      clearTimeout(timer);
    };
  }, [reload, isLive]);

  const data = (answer?.ok ? answer.data : undefined) as Data<Action> | undefined;
  const warnings = (answer?.ok && answer.warnings) || [];
  return { data, warnings, error: answer?.ok === false ? answer.error : undefined, reload };
}
