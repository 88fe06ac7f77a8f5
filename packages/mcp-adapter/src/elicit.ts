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

/** Whether the client can put a form to its user. It says so with each request, or before 2026 once for the session. */
export function canElicit(server: Server, request: Request): boolean {
  const sent = (request.envelope as Record<string, ClientCapabilities> | undefined)?.[CLIENT_CAPABILITIES_META_KEY];
  return showsForms(sent ?? server.getClientCapabilities());
}

export function showsForms({ elicitation }: { elicitation?: { form?: object; url?: object } } = {}): boolean {
  return elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined);
}

/** The question for a result that waits for a person. The SDK puts it to clients of any revision, then calls again. */
export async function askPerson(gateway: Gateway, result: Result): Promise<InputRequiredResult | undefined> {
  const id = result.ok ? undefined : result.error.approval_id;
  if (typeof id !== "string") return undefined;
  const found = await gateway.operator.pending({ id });
  const approval = found.ok && found.data?.[0];
  if (!approval) return undefined;
  const confirm = inputRequired.elicit(formFor(approval.question));
  return inputRequired({ inputRequests: { confirm }, requestState: `${approval.id}.${approval.secret}` });
}

/**
 * Records the person's answer, if this request carries one, and gives it. An answer counts only with the secret that
 * went out with its question, and only for exactly the request that was asked about.
 */
export async function takeAnswer(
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

export function formFor(question: Question) {
  // Not an empty form, which some clients accept without showing it.
  const confirm = { type: "boolean", title: "Allow", default: true } as const;
  return {
    message: `Allow this?\n${questionText(question)}`,
    requestedSchema: { type: "object" as const, properties: { confirm }, required: ["confirm"] },
  };
}

/** Yes, no, or nothing for a dialog that was closed or sent back blank. */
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
