import type { Failure } from "@toolrail/error-shape";
import { type Claimant, claim, commit } from "./claim.ts";
import { holding } from "./lease.ts";
import { replay } from "./replay.ts";
import { resend, send } from "./send.ts";
import type { Core, Write, Written } from "./types.ts";

/** Records a write, then sends it; or answers from the ledger if its key has been used. */
export async function write<Data, Before>(
  core: Core,
  request: Write<Data, Before> & Claimant,
): Promise<Written<Data> | Failure> {
  const claimed = await claim(core, request);
  if (!claimed.ok) return claimed;
  const { record, isNew } = claimed;
  if (!isNew) return (await resend(core, record, request)) ?? replay(core, record);

  return holding(core, record, async () => {
    const committed = await commit(core, record, request.prepare);
    return committed.ok ? send(core, committed.record, request) : committed;
  });
}
