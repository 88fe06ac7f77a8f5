import type { Services } from "../services.ts";
import { action, ok } from "./action.ts";
import { approvalActions } from "./approval-actions.ts";
import { loopActions } from "./loop-actions.ts";
import { toolActions } from "./tool-actions.ts";
import { writeActions } from "./write-actions.ts";

/** What the page can ask for. Its own types are derived from these. */
export type ConsoleActions = ReturnType<typeof consoleActions>;

export function consoleActions(services: Services) {
  return {
    session: action({}, async (_, { caller }) => ok({ caller })),
    ...toolActions(services),
    ...approvalActions(services),
    ...writeActions(services),
    ...loopActions(services),
  };
}
