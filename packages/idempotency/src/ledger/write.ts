import type { Failure } from "@toolrail/error-shape";
import { type ClaimRequest, claim, commit } from "./claim.ts";
import { withLease } from "./lease.ts";
import { replay } from "./replay.ts";
import { resend, send } from "./send.ts";
import type { Context, Write, Written } from "./types.ts";

/** Records a write, then sends it; or answers from the ledger if its key has been used. */
export async function write<Data, Before>(
  context: Context,
  request: Write<Data, Before> & ClaimRequest,
): Promise<Written<Data> | Failure> {
  const claimed = await claim(context, request);
  if (!claimed.ok) return claimed;
  const { record, isNew } = claimed;
  if (!isNew) return (await resend(context, record, request)) ?? replay(context, record);

  return withLease(context, record, async () => {
    const committed = await commit(context, record, request.prepare);
    return committed.ok ? send(context, committed.record, request) : committed;
  });
}
