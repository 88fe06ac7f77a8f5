import type { Question } from "@toolrail/gateway";
import * as v from "valibot";
import type { Services } from "../services.ts";
import { action, auditor, ok, optionalText, text } from "./action.ts";
import { loopActions } from "./loop-actions.ts";
import { toolActions } from "./tool-actions.ts";

/** What the page can ask for. Its own types are derived from these. */
export type ConsoleActions = ReturnType<typeof consoleActions>;

export function consoleActions(services: Services) {
  const { gateway, log } = services;
  const { operator } = gateway;
  const audited = auditor(log);

  return {
    session: action({}, async (_, { caller }) => ok({ caller })),
    ...toolActions(services),

    history: action({ unsettled: v.boolean(), before: optionalText }, (query) =>
      operator.history({ ...query, limit: 50, whole: true }),
    ),
    // The page has asked the person, who may undo any caller's write.
    undo: action({ write_id: text, caller: text }, async ({ write_id, caller }, who) => {
      // An undo that may remove other objects is left to wait under Approvals, which shows its warnings.
      const confirm = async ({ warnings }: Question) => (warnings?.length ? undefined : true);
      const result = await gateway.undo(write_id, { ...who.context, caller, confirm });
      return audited("undo", who, { write_id }, result);
    }),
    resolve: action({ write_id: text, outcome: text }, async (request, who) =>
      audited("resolve", who, request, await operator.resolve(request)),
    ),

    approvals: action({}, () => operator.waiting({})),
    answer: action({ id: text, granted: v.boolean() }, async (answer, who) =>
      audited("answer", who, answer, await operator.answer(answer)),
    ),

    ...loopActions(services),
  };
}
