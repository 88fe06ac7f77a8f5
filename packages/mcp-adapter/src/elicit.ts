import {
  CLIENT_CAPABILITIES_META_KEY,
  type ClientCapabilities,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { type Context, type Gateway, type Question, questionText, type Result } from "@toolrail/gateway";

type Request = ServerContext["mcpReq"];

/**
 * Whether the client can show a form to its user. Clients declare this with each request, or before revision
 * 2026-07-28, once per session.
 */
export function canElicit(server: Server, request: Request): boolean {
  return supportsForms(clientCapabilities(server, request));
}

function clientCapabilities(server: Server, request: Request): ClientCapabilities | undefined {
  const sent = (request.envelope as Record<string, ClientCapabilities> | undefined)?.[CLIENT_CAPABILITIES_META_KEY];
  return sent ?? server.getClientCapabilities();
}

/** Offers the link of a `LOGIN_REQUIRED` to a client that can open one. It is offered once, and then the error stands. */
export function requestLogin(server: Server, request: Request, result: Result): InputRequiredResult | undefined {
  if (result.ok || inputResponse(request.inputResponses, "login").kind === "elicit") return undefined;
  const { login_url: url, message, write_id } = result.error;
  // The client repeats the call afterwards, which must not repeat a write.
  if (typeof url !== "string" || write_id || !clientCapabilities(server, request)?.elicitation?.url) return undefined;
  return inputRequired({ inputRequests: { login: inputRequired.elicitUrl({ message, url }) } });
}

export function supportsForms({ elicitation }: { elicitation?: { form?: object; url?: object } } = {}): boolean {
  return elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined);
}

/**
 * Builds the confirmation request for a result that needs approval. The SDK sends it to a client of any revision, and
 * then repeats the call with the answer.
 */
export async function requestConfirmation(gateway: Gateway, result: Result): Promise<InputRequiredResult | undefined> {
  const id = result.ok ? undefined : result.error.approval_id;
  if (typeof id !== "string") return undefined;
  const found = await gateway.operator.pending({ id });
  const approval = found.ok && found.data?.[0];
  if (!approval) return undefined;
  const confirm = inputRequired.elicit(buildConfirmForm(approval.question));
  return inputRequired({ inputRequests: { confirm }, requestState: `${approval.id}.${approval.secret}` });
}

/**
 * Records and returns the person's answer, if this request carries one. An answer is valid only with the secret that
 * was sent with the question, and only for the request that was asked about.
 */
export async function recordAnswer(
  gateway: Gateway,
  request: Request,
  context: Context,
): Promise<"allowed" | "refused" | "dismissed" | undefined> {
  const [id = "", secret = ""] = String(request.requestState() ?? "").split(".");
  const response = inputResponse(request.inputResponses, "confirm");
  if (response.kind !== "elicit") return undefined;
  const granted = readAnswer(response);
  if (granted === undefined) return "dismissed";
  await gateway.operator.answer({ id, secret, granted }, context);
  return granted ? "allowed" : "refused";
}

export function buildConfirmForm(question: Question) {
  // The form has a field, because some clients accept an empty form without showing it.
  const confirm = { type: "boolean", title: "Allow", default: true } as const;
  return {
    message: `Allow this?\n${questionText(question)}`,
    requestedSchema: { type: "object" as const, properties: { confirm }, required: ["confirm"] },
  };
}

/** Returns true or false, or undefined if the dialog was closed or returned blank. */
export function readAnswer({
  action,
  content,
}: {
  action: string;
  content?: Record<string, unknown>;
}): boolean | undefined {
  if (action === "decline") return false;
  return action === "accept" && typeof content?.confirm === "boolean" ? content.confirm : undefined;
}
