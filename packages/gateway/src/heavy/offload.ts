// The steps of a call whose cost the caller chooses. In a shared process, each is tried briefly on the event loop, and is
// done again in a thread if that was not enough.

import { deserialize, serialize } from "node:v8";
import { stringifyJson } from "@toolrail/schema-core";
import { passedLimit, selectFrom, tryBriefly } from "@toolrail/schema-core/calls";
import { continueInTurn, isShared, takeTurn } from "@toolrail/workers";
import { type CheckedCall, checkCall } from "./check-call.ts";

const BRIEF_MILLISECONDS = 20;
const SMALL_ARGUMENTS = { depth: 64, values: 5000 };

type Threads = typeof import("./threads.ts");
type Checked = ReturnType<typeof checkCall>;

/** How many steps each caller has that turned out to be heavy. */
const heavySteps = new Map<string, number>();

/** `selectFrom`, within the caller's share. Rejects with `RATE_LIMITED` if that is used up. */
export async function selectFairly(caller: string, data: unknown, expression: string): Promise<unknown> {
  if (!isShared()) return selectFrom(data, expression);
  if (heavySteps.has(caller)) await takeTurn(caller);
  const tried = tryBriefly(() => selectFrom(data, expression), BRIEF_MILLISECONDS);
  if (tried) return tried.result;
  return inThread(caller, async ({ slots, runTask }) => {
    await continueInTurn(caller);
    const json = stringifyJson(data);
    const selected = await slots.run(caller, () => runTask("select", json, expression), { bytes: json.length });
    await continueInTurn(caller);
    return JSON.parse(selected);
  });
}

/** `checkArguments`, within the caller's share. Rejects with `RATE_LIMITED` if that is used up. */
export async function checkFairly(caller: string, ...call: CheckedCall): Promise<Checked> {
  if (!isShared()) return checkCall(call);
  if (heavySteps.has(caller)) await takeTurn(caller);
  const isLarge = passedLimit(call[1], SMALL_ARGUMENTS) === "values";
  const tried = !isLarge && tryBriefly(() => checkCall(call), BRIEF_MILLISECONDS);
  if (tried) return tried.result;
  return inThread(caller, async ({ slots, runTask }) => {
    await continueInTurn(caller);
    const bytes = trySerialize(call);
    if (!bytes) return checkCall(call);
    const checked = await slots.run(caller, () => runTask("checkArguments", bytes), { bytes: bytes.length });
    await continueInTurn(caller);
    return deserialize(checked);
  });
}

/** An upload holds a function, and cannot be copied to a thread. */
function trySerialize(value: unknown): Buffer | undefined {
  try {
    return serialize(value);
  } catch {
    return undefined;
  }
}

async function inThread<Result>(caller: string, work: (threads: Threads) => Promise<Result>): Promise<Result> {
  heavySteps.set(caller, (heavySteps.get(caller) ?? 0) + 1);
  try {
    return await work(await import("./threads.ts"));
  } finally {
    const left = (heavySteps.get(caller) ?? 1) - 1;
    if (left > 0) heavySteps.set(caller, left);
    else heavySteps.delete(caller);
  }
}
