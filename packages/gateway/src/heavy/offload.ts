// The steps of a call whose cost the caller chooses. In a shared process, each is tried briefly on the event loop, and is
// done again in a thread if that was not enough.

import { deserialize, serialize } from "node:v8";
import { stringifyJson } from "@toolrail/schema-core";
import { passedLimit, selectFrom, tryBriefly, withTimeLimit } from "@toolrail/schema-core/calls";
import { continueInTurn, createSlots, isShared, yieldIfBusy } from "@toolrail/workers";
import { type CheckedCall, checkCall } from "./check-call.ts";

const BRIEF_MILLISECONDS = 20;
const SMALL_ARGUMENTS = { depth: 64, values: 5000, characters: 64 * 1024 };

type Checked = ReturnType<typeof checkCall>;

const browsing = createSlots({ name: "searches and lists", total: Number.POSITIVE_INFINITY, perCaller: 2 });

/** `selectFrom`, within the caller's share. Rejects with `RATE_LIMITED` if that is used up. */
export async function selectFairly(caller: string, data: unknown, expression: string): Promise<unknown> {
  if (!isShared()) return selectFrom(data, expression);
  const tried = await tryInTurn(caller, () => selectFrom(data, expression));
  if (tried) return tried.result;
  const { slots, runTask } = await import("./threads.ts");
  await continueInTurn(caller);
  const json = stringifyJson(data);
  const selected = await slots.run(caller, () => runTask("select", json, expression), { bytes: json.length });
  await continueInTurn(caller);
  return JSON.parse(selected);
}

/** `checkArguments`, within the caller's share. Rejects with `RATE_LIMITED` if that is used up. */
export async function checkFairly(caller: string, ...call: CheckedCall): Promise<Checked> {
  if (!isShared()) return checkCall(call);
  const passed = passedLimit(call[1], SMALL_ARGUMENTS);
  // Long text may be JSON, which the check parses and goes through before any time limit of its own begins.
  const check = passed ? () => withTimeLimit(() => checkCall(call)) : () => checkCall(call);
  const tried = passed !== "values" && (await tryInTurn(caller, check));
  if (tried) return tried.result;
  const { slots, runTask } = await import("./threads.ts");
  await continueInTurn(caller);
  const bytes = trySerialize(call);
  if (!bytes) return checkCall(call);
  const checked = await slots.run(caller, () => runTask("checkArguments", bytes), { bytes: bytes.length });
  await continueInTurn(caller);
  return deserialize(checked);
}

/** Runs a search or a list. All callers' are done in one queue, so each caller has few in it at a time. */
export function browseFairly<Result>(caller: string, work: () => Promise<Result>): Promise<Result> {
  return isShared() ? browsing.run(caller, () => yieldIfBusy(caller)?.then(work) ?? work()) : work();
}

/** Nothing comes between the look at the event loop and the work, or calls that go on together would all find it free. */
function tryInTurn<Result>(caller: string, work: () => Result) {
  const attempt = () => tryBriefly(work, BRIEF_MILLISECONDS);
  return yieldIfBusy(caller)?.then(attempt) ?? attempt();
}

/** An upload holds a function, and cannot be copied to a thread. */
function trySerialize(value: unknown): Buffer | undefined {
  try {
    return serialize(value);
  } catch {
    return undefined;
  }
}
