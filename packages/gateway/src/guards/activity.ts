import { ToolrailError, toFailure } from "@toolrail/error-shape";
import type { RequestContext } from "../pipeline/types.ts";
import type { ActivityStore } from "../stores/activity.ts";

/** Uses the activity store. If that fails, so does the request, because going on would lift a restriction. */
export async function withActivity<Data>(
  { stores }: RequestContext,
  use: (store: ActivityStore) => Promise<Data>,
): Promise<Data> {
  const { activity } = stores;
  if (!activity) {
    const message = "untrusted and writes_per_hour need stores.activity, which this gateway does not have";
    throw new ToolrailError("INVALID_CONFIG", message, "Ask a person to give the gateway one.");
  }
  return use(activity).catch((thrown) => {
    const { code, message, next_step } = toFailure(thrown).error;
    const refusal = `Nothing was sent, because the activity store is unavailable: ${message}`;
    throw new ToolrailError("LEDGER_UNAVAILABLE", refusal, next_step, { cause: { code, message } });
  });
}
