import { failure, toFailure } from "@toolrail/error-shape";
import type { Question, Result } from "@toolrail/gateway";
import { momentsOf } from "@toolrail/loop-runtime";
import * as v from "valibot";
import type { Identity } from "../access/identity.ts";
import type { Services } from "../services.ts";

/** What the page can ask for. Its own types are derived from these. */
export type ConsoleActions = ReturnType<typeof consoleActions>;

const text = v.string();
const optionalText = v.optional(text);
const ok = <Data>(data: Data): Result<Data> => ({ ok: true, data });

function action<Entries extends v.ObjectEntries, Data>(
  entries: Entries,
  run: (input: v.InferOutput<v.ObjectSchema<Entries, undefined>>, operator: Identity) => Promise<Result<Data>>,
) {
  const format = v.object(entries);
  return async (input: v.InferInput<typeof format>, operator: Identity): Promise<Result<Data>> => {
    const parsed = v.safeParse(format, input);
    if (!parsed.success) return failure("INVALID_ARGUMENT", v.summarize(parsed.issues), "Reload the page.");
    return run(parsed.output, operator).catch(toFailure);
  };
}

export function consoleActions({ gateway, home, log, stopping, track }: Services) {
  const { operator } = gateway;
  /** Logs an operator's decision, and passes its result on. */
  const audited = <Data>(what: string, { caller }: Identity, subject: object, result: Result<Data>) => {
    log("info", "operator", { action: what, operator: caller, ...subject, ok: result.ok });
    return result;
  };

  return {
    session: action({}, async (_, { caller }) => ok({ caller })),
    namespaces: action({}, (_, { context }) => gateway.namespaces(context)),
    search: action({ query: text }, ({ query }, { context }) =>
      query.trim() ? gateway.search({ query, limit: 15 }, context) : gateway.list({ limit: 50 }, context),
    ),
    definition: action({ tool: text }, (which, { context }) => gateway.definitions(which, context)),
    call: action(
      { tool: text, args: v.unknown(), select: optionalText, dry_run: v.optional(v.boolean()) },
      (request, { context }) => gateway.call(request, { ...context, allowDuplicates: true }),
    ),
    next: action({ token: text }, ({ token }, { context }) => gateway.next(token, context)),
    grades: action({ namespace: optionalText }, (which) => operator.grades(which)),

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

    runs: action({}, async () => ok((await home.loops()).list(50))),
    run: action({ run_id: text }, async ({ run_id }) => {
      const { summary, state, events } = (await home.loops()).show(run_id);
      return ok({ summary, goal: state.run.loop.goal, moments: momentsOf(events, state.run) });
    }),
    approveRun: action({ run_id: text }, async (which, who) => {
      const { result } = await (await home.loops()).approve(which.run_id, { signal: stopping });
      track(result).catch((thrown) => log("error", "loop", { ...which, message: toFailure(thrown).error.message }));
      return audited("approve_run", who, which, ok(which));
    }),
    stopRun: action({ run_id: text }, async (which, who) => {
      await (await home.loops()).stop(which.run_id);
      return audited("stop_run", who, which, ok(which));
    }),
  };
}
