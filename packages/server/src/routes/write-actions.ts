import { failure, ToolrailError } from "@toolrail/error-shape";
import type { Entry, Question, Result, WriteDetails } from "@toolrail/gateway";
import * as v from "valibot";
import type { Services } from "../services.ts";
import { action, auditor, flag, ok, optionalText, text } from "./action.ts";

const PAGE_SIZE = 50;
const MAX_SUMMARY_LENGTH = 120;

/** A write as the page showed it. */
const shown = { write_id: text, revision: v.number() };

/** A write as one row of a list, which stays small whatever the write holds. */
function toRow({ args, ops, ...entry }: Entry) {
  const counts = new Map<string, number>();
  for (const { tool } of ops ?? []) counts.set(tool, (counts.get(tool) ?? 0) + 1);
  const summary = ops ? [...counts].map(([tool, count]) => `${count} × ${tool}`).join(", ") : JSON.stringify(args);
  return { ...entry, summary: summary?.slice(0, MAX_SUMMARY_LENGTH) };
}

/** The console's actions on writes and scripts. */
export function writeActions({ gateway, log }: Services) {
  const { operator } = gateway;
  const audited = auditor(log);

  /** Runs `act` only if the write is still as the page showed it. */
  async function ifUnchanged(write_id: string, revision: number, act: (write: WriteDetails) => Promise<Result>) {
    const found = await operator.inspect({ write_id });
    if (!found.ok || !found.data) return found;
    if (found.data.revision === revision) return act(found.data);
    const message = `${write_id} has changed since the page showed it, so nothing was done. It is now ${found.data.state}`;
    return failure("INVALID_ARGUMENT", message, "Read it again, and then decide.");
  }

  return {
    history: action(
      { write_id: optionalText, caller: optionalText, tool: optionalText, unsettled: flag, before: optionalText },
      async ({ write_id, ...query }) => {
        if (write_id) {
          const found = await operator.find({ write_id });
          if (!found.ok && found.error.code !== "UNKNOWN_WRITE") return found;
          return ok({ rows: found.ok && found.data ? [toRow(found.data)] : [], hasMore: false });
        }
        const listed = await operator.history({ ...query, limit: PAGE_SIZE + 1, whole: true });
        if (!listed.ok) return listed;
        const { data = [] } = listed;
        return { ...listed, data: { rows: data.slice(0, PAGE_SIZE).map(toRow), hasMore: data.length > PAGE_SIZE } };
      },
    ),
    write: action({ write_id: text }, async (which) => {
      const found = await operator.inspect(which);
      if (found.ok || found.error.code !== "UNKNOWN_WRITE") return found;
      // The ledger's own message is for an agent, which sees only its own writes.
      const message = `No caller has a write ${which.write_id.slice(0, 64)}`;
      return failure("UNKNOWN_WRITE", message, "Check the id. An old write is no longer kept.");
    }),

    // The page has asked the person, who may undo any caller's write. `accepted` are the warnings that it showed them.
    undo: action({ ...shown, partial: flag, accepted: v.optional(v.array(text), []) }, async (request, who) => {
      const { write_id, revision, partial, accepted } = request;
      let unaccepted: string[] | undefined;
      async function confirm({ warnings = [] }: Question) {
        if (warnings.every((warning) => accepted.includes(warning))) return true;
        unaccepted = warnings;
        // Any answer would be stored, as a refusal or as a waiting request of the write's caller.
        throw new ToolrailError(
          "CONFIRMATION_REQUIRED",
          "Nothing was undone yet",
          "Read the warnings, and undo again to accept them.",
        );
      }
      const result = await ifUnchanged(write_id, revision, ({ caller }) =>
        gateway.undo({ write_id, partial }, { ...who.context, caller, confirm }),
      );
      const answer =
        !result.ok && unaccepted ? { ...result, error: { ...result.error, warnings: unaccepted } } : result;
      return audited("undo", who, { write_id }, answer);
    }),
    resolve: action({ ...shown, outcome: text }, async ({ revision, ...request }, who) =>
      audited("resolve", who, request, await ifUnchanged(request.write_id, revision, () => operator.resolve(request))),
    ),
  };
}
