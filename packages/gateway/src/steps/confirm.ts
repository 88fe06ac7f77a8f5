import { randomBytes } from "node:crypto";
import { type Failure, failure, ToolrailError, toFailure } from "@toolrail/error-shape";
import { fingerprint } from "@toolrail/idempotency";
import { type Tool, toPlainJson } from "@toolrail/schema-core";
import { senderOf } from "../account.ts";
import { needsConfirmation } from "../policy.ts";
import type { Approval } from "../stores/approvals.ts";
import type { Question, Scope } from "../types.ts";
import { orThrow } from "./execute.ts";
import { callMarks, type GuardedCall, objectMarks, REFUSED_SECONDS, touchesRefused } from "./refusals.ts";

const PENDING_SECONDS = 24 * 60 * 60;
/** For each caller. A person is shown all of them at once. */
const MAX_PENDING = 200;

type Permit = () => Promise<void>;

/** Holds back a request that needs a person, unless one allows it now or has approved exactly this. */
export async function confirm(scope: Scope, tools: Tool[], question: Question): Promise<Failure | undefined> {
  return permitFor(scope, tools, question)?.().then(() => undefined, toFailure);
}

/** For calls that are spared the confirmation they would need alone, as in a prompt undo: none gets round a refusal. */
export async function confirmIfRefused(scope: Scope, tools: Tool[], question: Question): Promise<Failure | undefined> {
  return permitIfRefused(scope, tools, question)?.().then(() => undefined, toFailure);
}

/** `confirm` as a write's preparation, which throws to hold it back. Nothing if no person is needed. */
export function permitFor(scope: Scope, tools: Tool[], question: Question): Permit | undefined {
  const guarded =
    tools.find((tool) => needsConfirmation(scope.policies, tool, scope.task)) ??
    (question.warnings?.length ? tools[0] : undefined);
  if (!guarded) return permitIfRefused(scope, tools, question);
  return () => requireApproval(scope, scope.task ?? guarded.name, tools, question);
}

function permitIfRefused(scope: Scope, tools: Tool[], question: Question): Permit | undefined {
  const calls = guardedCalls(scope, tools, question);
  const [first] = calls;
  if (!first || scope.pretest) return undefined;
  return async () => {
    if (!(await touchesRefused(scope, calls).catch(notSent))) return;
    await requireApproval(scope, scope.task ?? first.tool.name, tools, question);
  };
}

/** Those that would need a person if each were a call of its own. */
function guardedCalls({ policies }: Scope, tools: Tool[], { calls }: Question): GuardedCall[] {
  return calls.flatMap(({ tool: name, args }) => {
    const tool = tools.find((each) => each.name === name);
    return tool && needsConfirmation(policies, tool) ? { tool, args } : [];
  });
}

/** Throws unless a person allows this. One who is present is asked even after a refusal, and may change their mind. */
async function requireApproval(scope: Scope, name: string, tools: Tool[], asked: Question): Promise<void> {
  const { caller, stores } = scope;
  const { approvals } = stores;
  const question = toPlainJson(asked);
  const hash = fingerprint([question, tools.map((tool) => [tool.binding, senderOf(scope, tool)])]);
  const calls = guardedCalls(scope, tools, question);
  const exact = [hash, ...callMarks(calls)];
  const marks = [...exact, ...objectMarks(calls)];
  const refused = await approvals.refused(caller, exact).catch(notSent);

  const approval_id = await approvals.take(caller, hash).catch(notSent);
  if (approval_id) scope.noted.approval_id = approval_id;
  const answer = approval_id ? true : await scope.confirm?.(question);
  const isDenied = answer === false || (answer !== true && refused.length > 0 && !scope.willAsk);
  if (answer !== true && !isDenied)
    orThrow(await askLater(scope, name, { fingerprint: hash, question, marks }).catch(notSent));

  // It is decided, so nobody else should be asked about it.
  const waiting = await approvals.pending(undefined, caller).catch(notSent);
  for (const { id, fingerprint } of waiting) if (fingerprint === hash) await approvals.answer(id, 0).catch(notSent);
  if (answer === false && !scope.pretest) await approvals.refuse(caller, marks, REFUSED_SECONDS).catch(notSent);
  if (isDenied) orThrow(declined());
  if (refused.length > 0) await approvals.refuse(caller, refused, 0).catch(notSent);
}

/** Leaves the question for a person who is not present or has not answered, and gives the failure that says so. */
async function askLater(
  { caller, stores, noted }: Scope,
  name: string,
  asked: Omit<Approval, "id" | "caller" | "secret">,
): Promise<Failure> {
  const waiting = await stores.approvals.pending(undefined, caller);
  if (waiting.filter((each) => each.fingerprint !== asked.fingerprint).length >= MAX_PENDING) {
    const message = `${MAX_PENDING} of your requests already wait for a person, so nothing was sent`;
    return failure("RATE_LIMITED", message, "Ask a person to answer them. A batch is confirmed as one.");
  }
  const [id, secret] = [`a_${randomBytes(6).toString("hex")}`, randomBytes(24).toString("base64url")];
  const approval = await stores.approvals.ask({ id, caller, ...asked, secret }, PENDING_SECONDS);
  noted.approval_id = approval.id;
  return failure(
    "CONFIRMATION_REQUIRED",
    `${name} needs a person's confirmation, so nothing was sent`,
    `Ask a person to run toolrail approve ${approval.id}, then send exactly the same again.`,
    { approval_id: approval.id },
  );
}

/** With the code of any other request that is refused because it could not be recorded. */
function notSent(thrown: unknown): never {
  const { code, message, next_step } = toFailure(thrown).error;
  const refusal = `Nothing was sent, because approvals are out of reach: ${message}`;
  throw new ToolrailError("LEDGER_UNAVAILABLE", refusal, next_step, { cause: { code, message } });
}

/** The failure for a request that a person has turned down. */
export function declined(): Failure {
  return failure(
    "CONFIRMATION_REQUIRED",
    "A person refused this, so nothing was sent",
    "Do not send it again, and do not try for the same effect in another way. Go on without it, and say that it was refused.",
    { refused: true },
  );
}

/** A question as text for a person, with every argument in full, and the handles that references point to. */
export function questionText({ undoes, calls, warnings = [] }: Question): string {
  const lines = calls.map(
    ({ tool, args, handle }) => `${handle ? `@${handle} = ` : ""}${tool} ${JSON.stringify(args)}`,
  );
  return [...(undoes ? [`Undo ${undoes} with:`] : []), ...lines, ...warnings].join("\n");
}
