import type { Question } from "@toolrail/gateway";
import * as v from "valibot";
import type { Services } from "../services.ts";
import { action, auditor, ok, optionalText, text } from "./action.ts";

const MAX_DECISIONS = 30;
/** This is below the time after which the page takes the server for silent. */
const TARGET_MILLISECONDS = 8000;

const listTools = ({ calls, script }: Question) => [...calls, ...(script?.other_writes ?? [])].map(({ tool }) => tool);

/** The console's actions on requests that wait for a person. */
export function approvalActions({ gateway: { operator }, log }: Services) {
  const audited = auditor(log);

  return {
    approvals: action({}, async () => {
      const waiting = await operator.waiting({});
      if (!waiting.ok) return waiting;
      const requests = waiting.data ?? [];
      const summaries = await operator.summarize({
        tools: [...new Set(requests.flatMap(({ question }) => listTools(question)))],
      });
      return summaries.ok ? ok({ requests, tools: summaries.data ?? {} }) : summaries;
    }),
    // A failed read is data, because the page repeats a failed action every few seconds, and this one calls an API.
    target: action({ id: text, position: v.number() }, async (which, { context }) => {
      const waiting = await operator.waiting({ id: which.id });
      const caller = waiting.ok ? waiting.data?.[0]?.caller : undefined;
      return ok(await operator.target(which, { ...context, caller, signal: AbortSignal.timeout(TARGET_MILLISECONDS) }));
    }),
    decisions: action({}, () => operator.decisions({ limit: MAX_DECISIONS })),

    answer: action({ id: text, granted: v.boolean(), reason: optionalText }, async ({ id, granted, reason }, who) => {
      const answer = { id, granted, by: who.caller, reason: reason?.trim() || undefined };
      return audited("answer", who, { id, granted }, await operator.answer(answer));
    }),
    withdraw: action({ id: text }, async (which, who) =>
      audited("withdraw", who, which, await operator.withdraw(which)),
    ),
  };
}
