import { randomBytes } from "node:crypto";
import { type Failure, failure, ToolrailError, toFailure } from "@toolrail/error-shape";
import { fingerprint } from "@toolrail/idempotency";
import { toPlainJson } from "@toolrail/schema-core";
import { yieldIfBusy } from "@toolrail/workers";
import { senderHashes } from "../credentials.ts";
import { needsConfirmation } from "../policy.ts";
import { type Approval, type Decision, MAX_PENDING_BYTES } from "../stores/approvals.ts";
import type { Question } from "../types.ts";
import { orThrow } from "./execute.ts";
import { type ConfirmableCall, callHashes, matchesRefusal, objectHashes, REFUSED_SECONDS } from "./refusals.ts";
import type { ApprovalRequest, Authorize, RequestContext } from "./types.ts";

const PENDING_SECONDS = 24 * 60 * 60;
/** The limit is for each caller, because a person is shown all of a caller's requests at once. */
const MAX_PENDING = 200;

/** Returns the step that gets a person's approval for a request, or undefined if the request cannot need one. */
export function createAuthorizer(context: RequestContext, request: ApprovalRequest): Authorize | undefined {
  const { tools, question } = request;
  const tool =
    tools.find((each) => needsConfirmation(context.policies, each)) ??
    (question.warnings?.length ? tools[0] : undefined);
  return tool
    ? () => requireApproval(context, request, request.name ?? tool.name)
    : createRefusalCheck(context, request);
}

/**
 * For calls that are exempt from the confirmation they would need alone, as in a task or an immediate undo. They still
 * need a person if one has refused the same thing, so that an exemption is no way around a refusal.
 */
export function createRefusalCheck(context: RequestContext, request: ApprovalRequest): Authorize | undefined {
  const calls = confirmableCalls(context, request);
  const [first] = calls;
  if (!first) return undefined;
  return async () => {
    if (await matchesRefusal(context, calls).catch(throwNotSent))
      await requireApproval(context, request, request.name ?? first.tool.name);
  };
}

/** The calls that would need a person if each were made by itself. */
function confirmableCalls({ callerPolicies }: RequestContext, { tools, question }: ApprovalRequest): ConfirmableCall[] {
  return question.calls.flatMap(({ tool: name, args }) => {
    const tool = tools.find((each) => each.name === name);
    return tool && needsConfirmation(callerPolicies, tool) ? { tool, args } : [];
  });
}

/** Throws unless a person allows the request. A person who is present is asked even after an earlier refusal. */
export async function requireApproval(context: RequestContext, request: ApprovalRequest, name: string): Promise<void> {
  if (context.approve) return context.approve(toPlainJson(request.question));
  const { caller } = context;
  const { approvals } = context.stores;
  const { tools } = request;
  // Each hash goes through all the arguments, which may be megabytes.
  await yieldIfBusy(caller);
  const question = toPlainJson(request.question);
  const senders = await senderHashes(context, tools);
  const hash = fingerprint([question, tools.map((tool, index) => [tool.binding, senders[index]])]);
  const calls = confirmableCalls(context, { tools, question });
  await yieldIfBusy(caller);
  const exactHashes = [hash, ...callHashes(calls)];
  const marks = [...exactHashes, ...objectHashes(calls)];
  await yieldIfBusy(caller);
  const refused = await approvals.refused(caller, exactHashes).catch(throwNotSent);

  const approval_id = await approvals.take(caller, hash).catch(throwNotSent);
  if (approval_id) context.eventFields.approval_id = approval_id;
  const answer = approval_id ? true : await context.confirm?.(question);
  const isDenied = answer === false || (answer !== true && refused.length > 0 && !context.willAsk);
  if (answer !== true && !isDenied)
    orThrow(await queueApproval(context, name, { fingerprint: hash, question, marks }).catch(throwNotSent));

  // The request is decided, so nobody else should be asked about it.
  const waiting = await approvals.pending(undefined, caller).catch(throwNotSent);
  for (const { id, fingerprint } of waiting)
    if (fingerprint === hash) await approvals.answer(id, 0).catch(throwNotSent);
  if (answer === false) await approvals.refuse(caller, marks, REFUSED_SECONDS).catch(throwNotSent);
  if (isDenied) orThrow(declined(answer === false ? undefined : await findReason(context, refused)));
  if (refused.length > 0) await approvals.refuse(caller, refused, 0).catch(throwNotSent);
}

/** The reason that was given with the latest refusal of any of these hashes. The refusal stands without it. */
async function findReason({ caller, stores }: RequestContext, refused: string[]): Promise<string | undefined> {
  const decisions = await stores.approvals.decisions(MAX_PENDING, caller).catch(() => []);
  const isMatch = ({ fingerprint, marks = [fingerprint] }: Decision) => marks.some((mark) => refused.includes(mark));
  return decisions.find((each) => each.state === "refused" && isMatch(each))?.reason;
}

/** Stores the question for a person to answer later, and returns the failure that tells the caller to wait. */
async function queueApproval(
  { caller, stores, eventFields, advice }: RequestContext,
  name: string,
  asked: Omit<Approval, "id" | "caller" | "secret">,
): Promise<Failure> {
  const waiting = await stores.approvals.pending(undefined, caller);
  if (waiting.filter((each) => each.fingerprint !== asked.fingerprint).length >= MAX_PENDING) {
    const message = `${MAX_PENDING} of your requests already wait for a person, so nothing was sent`;
    return failure("RATE_LIMITED", message, "Ask a person to answer them. A batch is confirmed as one.");
  }
  const [id, secret] = [`a_${randomBytes(6).toString("hex")}`, randomBytes(24).toString("base64url")];
  const approval = await stores.approvals.ask(
    { id, caller, ...asked, asked_at: new Date().toISOString(), secret },
    PENDING_SECONDS,
  );
  if (!approval) {
    const message = `With this one, your requests that wait for a person would be over ${MAX_PENDING_BYTES / 2 ** 20} MB, so nothing was sent`;
    return failure("RATE_LIMITED", message, "Ask a person to answer the others, then send it again.");
  }
  eventFields.approval_id = approval.id;
  return failure(
    "CONFIRMATION_REQUIRED",
    `${name} needs a person's confirmation, so nothing was sent`,
    `Ask a person to ${advice.cli ? "run toolrail approve" : "approve"} ${approval.id}, then send exactly the same again.`,
    { approval_id: approval.id },
  );
}

/** Reports a failure of the approval store with the same code as any other request that could not be recorded. */
function throwNotSent(thrown: unknown): never {
  const { code, message, next_step } = toFailure(thrown).error;
  const refusal = `Nothing was sent, because the approval store is unavailable: ${message}`;
  throw new ToolrailError("LEDGER_UNAVAILABLE", refusal, next_step, { cause: { code, message } });
}

/** The failure for a request that a person has turned down. */
export function declined(reason?: string): Failure {
  return failure(
    "CONFIRMATION_REQUIRED",
    `A person refused this, so nothing was sent${reason ? `. Their reason: ${reason}` : ""}`,
    "Do not send it again, and do not try for the same effect in another way. Go on without it, and say that it was refused.",
    { refused: true },
  );
}

/** A question as text for a person, with every argument in full, and the handles that references point to. */
export function questionText({ undoes, calls, warnings = [], script }: Question): string {
  const lines = calls.map(
    ({ tool, args, handle }) => `${handle ? `@${handle} = ` : ""}${tool} ${JSON.stringify(args)}`,
  );
  const opening = undoes ? [`Undo ${undoes} with:`] : script ? describeScript(script) : [];
  return [...opening, ...lines, ...warnings].join("\n");
}

/** The code is a model's own text, so each line is marked, and the calls to allow come after it. */
function describeScript({ code, other_writes }: NonNullable<Question["script"]>): string[] {
  const others = other_writes.map(({ tool, args }) => `  ${tool} ${JSON.stringify(args)}`);
  return [
    "A script:",
    code.trimEnd().replace(/^/gm, "  | "),
    ...(others.length > 0 ? ["Its other writes, which this approval does not cover:", ...others] : []),
    "Its calls that need you:",
  ];
}
