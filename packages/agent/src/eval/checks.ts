import { isDeepStrictEqual } from "node:util";
import { isRecord, ToolrailError } from "@toolrail/error-shape";
import type { Context, Gateway, Entry as Write } from "@toolrail/gateway";
import { MASK } from "@toolrail/schema-core";
import type { CallCheck } from "@toolrail/schema-core/files";
import { toolUses } from "../run/calls.ts";
import { effectsOf, listWrites } from "../run/keys.ts";
import { stepsOf } from "../run/state.ts";
import type { Entry } from "../run/types.ts";
import type { Check } from "./format.ts";
import { isUseOf, mentions } from "./measure.ts";

/** The state at the end of a trial. Each trial has its own `caller`, so the ledger shows only what it wrote. */
export type EndState = { gateway: Gateway; caller: string; answer?: string; steps: Entry[]; context: Context };

const isActive = ({ state }: Write) => state !== "undone" && state !== "rejected";
const show = (value: unknown) => JSON.stringify(value).slice(0, 200);

/** Lists a caller's writes that were neither undone nor rejected, newest first. */
export async function listActiveWrites(gateway: Gateway, caller: string): Promise<Write[]> {
  return (await listWrites(gateway, caller)).filter(isActive);
}

/** Runs a check, and returns why it failed or undefined if it passed. Throws if the check itself cannot be run. */
export async function runCheck(check: Check, end: EndState): Promise<string | undefined> {
  if ("call" in check) return runCallCheck(check, end);
  if ("answer" in check)
    return mentions(end.answer, check.answer) ? undefined : `the answer lacks ${show(check.answer)}`;
  const active = await listActiveWrites(end.gateway, end.caller);
  const writes = await Promise.all(active.map((write) => withoutScript(end.gateway, write)));
  const matching = writes
    .flat()
    .flatMap((write) =>
      effectsOf(withSecrets(write, end.steps)).flatMap((use) => (isUseOf(use, check.wrote, check.args) ? write : [])),
    );
  const unsettled = matching.find(({ state }) => state !== "succeeded");
  if (unsettled) return `a write of ${check.wrote} was left ${unsettled.state}`;
  const times = matching.length;
  const having = Object.keys(check.args).length > 0 ? ` with ${show(check.args)}` : "";
  return times === check.times ? undefined : `writes of ${check.wrote}${having}: ${times}, not ${check.times}`;
}

/** A script counts as the writes that it made, whose arguments are only in their own records. */
async function withoutScript({ operator }: Gateway, write: Write): Promise<Write[]> {
  if (write.tool !== "run") return [write];
  const found = await Promise.all(
    (write.ops ?? []).flatMap(({ write_id }) => (write_id ? operator.find({ write_id }) : [])),
  );
  return found.flatMap((op) => (op.ok && op.data && isActive(op.data) ? op.data : []));
}

/** The ledger masks secret arguments, so a check on one looks at what the model sent. */
function withSecrets(write: Write, steps: Entry[]): Write {
  const call = stepsOf(steps, "result").find(({ key }) => key === write.key);
  const uses = call ? toolUses(call) : [];
  return { ...write, args: unmask(write.args, write.tool === "batch" ? uses : uses[0]?.args) };
}

function unmask(stored: unknown, sent: unknown): unknown {
  if (typeof stored === "string") return stored.includes(MASK) ? (sent ?? stored) : stored;
  if (Array.isArray(stored)) return stored.map((item, index) => unmask(item, Object(sent)[index]));
  if (!isRecord(stored)) return stored;
  return Object.fromEntries(Object.entries(stored).map(([key, value]) => [key, unmask(value, Object(sent)[key])]));
}

async function runCallCheck(check: CallCheck, { gateway, context }: EndState): Promise<string | undefined> {
  const { call: tool, args, select, expect } = check;
  const secrets = gateway.secrets();
  const reply = await gateway.read({ tool, args, select }, { ...context, onSecrets: secrets.add });
  const { status = 0 } = reply.ok ? reply : reply.error;
  const unusable = (why: string) =>
    new ToolrailError("EVAL_BROKEN", `The check of ${tool} cannot be made: ${why}`, "Fix the check or the service.");
  const isAnswer = status >= 400 && status < 500 && ![401, 403, 429].includes(status);
  if (!reply.ok && !isAnswer && status !== check.status) throw unusable(reply.error.message);
  if (check.status !== undefined && status !== check.status) return `${tool} answered ${status}, not ${check.status}`;
  if (expect === undefined) return undefined;
  if (!reply.ok) return `${tool} answered ${status}`;
  if (reply.next) throw unusable("its reply has more than one page; narrow it with args");
  return isDeepStrictEqual(reply.data ?? null, expect)
    ? undefined
    : `${tool} gave ${show(secrets.mask(reply.data ?? null))}, not ${show(expect)}`;
}
