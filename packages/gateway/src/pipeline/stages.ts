import { guardSend } from "../guards/send.ts";
import { readCache } from "../middleware/cache.ts";
import { requireMinGrade } from "../middleware/min-grade.ts";
import { repeatGuard } from "../middleware/repeat-guard.ts";
import { presentReply, presentWhole } from "../present/select.ts";
import type { RequestContext, Stages } from "./types.ts";

export const DEFAULT_STAGES: Stages = {
  beforePlan: [requireMinGrade, repeatGuard],
  aroundRead: [readCache],
  beforeSend: guardSend,
  present: presentReply,
};

/** The context for a pretest, which must see what the API does now, and must leave no refusal behind. */
export function forPretest(context: RequestContext): RequestContext {
  const { stores } = context;
  const approvals = { ...stores.approvals, refuse: async () => {}, refused: async () => [] };
  // No agent sees its replies, so they cannot have prompted a write.
  const policies = context.policies.map(({ untrusted: _, ...policy }) => policy);
  return {
    ...context,
    policies,
    callerPolicies: policies,
    allowDuplicates: true,
    stores: { ...stores, approvals },
    stages: { beforePlan: [], aroundRead: [], beforeSend: guardSend, present: presentWhole },
  };
}
