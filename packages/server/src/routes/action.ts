// What the console's actions are made of.
import { failure, toFailure } from "@toolrail/error-shape";
import type { Result } from "@toolrail/gateway";
import * as v from "valibot";
import type { Identity } from "../access/identity.ts";
import type { Log } from "../log.ts";

export const text = v.string();
export const optionalText = v.optional(text);
export const flag = v.optional(v.boolean());
export const ok = <Data>(data: Data): Result<Data> => ({ ok: true, data });

export function action<Entries extends v.ObjectEntries, Data>(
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

/** Returns a function that logs an operator's decision, and passes its result on. */
export const auditor =
  (log: Log) =>
  <Data>(what: string, { caller }: Identity, subject: object, result: Result<Data>) => {
    log("info", "operator", { action: what, operator: caller, ...subject, ok: result.ok });
    return result;
  };
