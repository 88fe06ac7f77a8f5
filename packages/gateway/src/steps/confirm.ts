import { randomBytes } from "node:crypto";
import { type Failure, failure } from "@toolrail/error-shape";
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
export async function confirm(scope: Scope, tools: Tool[], asked: Question): Promise<Failure | undefined> {
  const guardedTool = tools.find((tool) => needsConfirmation(scope.policies, tool, scope.task));
  if (!guardedTool) return undefined;
  const { caller, stores } = scope;
  const question = toPlainJson(asked);
  const hash = fingerprint([question, tools.map((tool) => [tool.binding, senderOf(scope, tool)])]);
  if (await stores.approvals.take(caller, hash)) return undefined;
  if (scope.confirm) return (await scope.confirm(question)) ? undefined : declined();

  const others = (await stores.approvals.pending()).filter(
    (each) => each.caller === caller && each.fingerprint !== hash,
  );
  if (others.length >= MOST_PENDING) {
    const message = `${MOST_PENDING} of your requests already wait for a person, so nothing was sent`;
    return failure("RATE_LIMITED", message, "Ask a person to answer them. A batch is confirmed as one.");
  }
  const [id, secret] = [`a_${randomBytes(6).toString("hex")}`, randomBytes(24).toString("base64url")];
  const approval = await stores.approvals.ask({ id, caller, fingerprint: hash, question, secret }, PENDING_SECONDS);
  return failure(
    "CONFIRMATION_REQUIRED",
    `${scope.task ?? guardedTool.name} needs a person's confirmation, so nothing was sent`,
    `Ask a person to run toolrail approve ${approval.id}, then send exactly the same again.`,
    { approval_id: approval.id },
  );
}

/** `confirm` as a write's preparation, which throws to hold it back. Nothing if no person is needed. */
export function permitFor(scope: Scope, tools: Tool[], question: Question): (() => Promise<void>) | undefined {
  if (!tools.some((tool) => needsConfirmation(scope.policies, tool, scope.task))) return undefined;
  return async () => void orThrow((await confirm(scope, tools, question)) ?? { ok: true });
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
