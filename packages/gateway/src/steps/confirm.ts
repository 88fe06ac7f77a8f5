import { randomBytes } from "node:crypto";
import { type Failure, failure, ToolrailError, toFailure } from "@toolrail/error-shape";
import { fingerprint } from "@toolrail/idempotency";
import { type Tool, toPlainJson } from "@toolrail/schema-core";
import { senderOf } from "../account.ts";
import { needsConfirmation } from "../policy.ts";
import type { Question, Scope } from "../types.ts";
import { orThrow } from "./execute.ts";

const PENDING_SECONDS = 24 * 60 * 60;
/** For each caller. A person is shown all of them at once. */
const MOST_PENDING = 200;

/** Holds back a request that needs a person, unless one allows it now or has approved exactly this. */
export async function confirm(scope: Scope, tools: Tool[], question: Question): Promise<Failure | undefined> {
  return permitFor(scope, tools, question)?.().then(() => undefined, toFailure);
}

/** `confirm` as a write's preparation, which throws to hold it back. Nothing if no person is needed. */
export function permitFor(scope: Scope, tools: Tool[], asked: Question): (() => Promise<void>) | undefined {
  const guarded = tools.find((tool) => needsConfirmation(scope.policies, tool, scope.task));
  if (!guarded) return undefined;
  return async () => {
    const question = toPlainJson(asked);
    const hash = fingerprint([question, tools.map((tool) => [tool.binding, senderOf(scope, tool)])]);
    const approval_id = await scope.stores.approvals.take(scope.caller, hash).catch(notSent);
    if (approval_id) {
      scope.noted.approval_id = approval_id;
      return;
    }
    if ((await scope.confirm?.(question)) === true) return;
    orThrow(
      scope.confirm ? declined() : await askLater(scope, scope.task ?? guarded.name, question, hash).catch(notSent),
    );
  };
}

/** Leaves the question for a person who is not present, and gives the failure that says so. */
async function askLater(scope: Scope, name: string, question: Question, hash: string): Promise<Failure> {
  const { caller, stores, noted } = scope;
  const waiting = await stores.approvals.pending(undefined, caller);
  if (waiting.filter((each) => each.fingerprint !== hash).length >= MOST_PENDING) {
    const message = `${MOST_PENDING} of your requests already wait for a person, so nothing was sent`;
    return failure("RATE_LIMITED", message, "Ask a person to answer them. A batch is confirmed as one.");
  }
  const [id, secret] = [`a_${randomBytes(6).toString("hex")}`, randomBytes(24).toString("base64url")];
  const approval = await stores.approvals.ask({ id, caller, fingerprint: hash, question, secret }, PENDING_SECONDS);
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
    "A person did not confirm this, so nothing was sent",
    "Do not send it again unless they ask for it.",
  );
}

/** A question as text for a person, with every argument in full, and the handles that references point to. */
export function questionText({ undoes, calls }: Question): string {
  const lines = calls.map(
    ({ tool, args, handle }) => `${handle ? `@${handle} = ` : ""}${tool} ${JSON.stringify(args)}`,
  );
  return [...(undoes ? [`Undo ${undoes} with:`] : []), ...lines].join("\n");
}
