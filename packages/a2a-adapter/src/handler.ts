import { createHash } from "node:crypto";
import { ReadableStream as NodeStream } from "node:stream/web";
import { A2A_VERSION_HEADER, AgentCard, formatSSEErrorEvent, formatSSEEvent, SSE_HEADERS } from "@a2a-js/sdk";
import { LegacyJsonRpcTransportHandler } from "@a2a-js/sdk/compat/v0_3/server";
import { A2A_ERROR_CODE, ContentTypeNotSupportedError, VersionNotSupportedError } from "@a2a-js/sdk/errors";
import { JsonRpcTransportHandler, ServerCallContext } from "@a2a-js/sdk/server";
import { checkOptions, isRecord, type OptionRules } from "@toolrail/error-shape";
import type { Context } from "@toolrail/gateway";
import { parseJson } from "@toolrail/schema-core";
import { passedLimit } from "@toolrail/schema-core/calls";
import { buildCard, VERSIONS } from "./card.ts";
import { createMethods } from "./methods.ts";
import type { A2aOptions } from "./options.ts";
import { createTaskManager } from "./tasks/manager.ts";
import { protectTasks } from "./tasks/protect.ts";
import { memoryTaskStore } from "./tasks/store.ts";

/** Standard fetch handlers. They check no token, host or size: do that first, and pass the caller's context. */
export type A2aHandler = {
  /** For `/.well-known/agent-card.json`. Without a context, the card says nothing of the catalog. */
  card(request: Request, context?: Context): Promise<Response>;
  /** For POSTs to the JSON-RPC endpoint. */
  fetch(request: Request, context?: Context): Promise<Response>;
};

const OPTIONS: OptionRules<A2aOptions> = {
  gateway: "object",
  url: "string",
  version: "string",
  store: "object",
  ask: "function",
  loops: "object",
  stopping: "object",
  track: "function",
};

/**
 * Serves a gateway over A2A 1.0, and over 0.3 for clients that name no version.
 *
 * @example
 * const a2a = createA2aHandler({ gateway, url: "https://tools.example.com/a2a" });
 * const response = await a2a.fetch(request, { caller: "local" });
 */
export function createA2aHandler(options: A2aOptions): A2aHandler {
  checkOptions(options, OPTIONS, "options");
  const manager = createTaskManager(
    options.store ? protectTasks(options.store, options.gateway.secrets) : memoryTaskStore(),
  );
  const methods = (request: Request, context: Context) =>
    createMethods({ options, manager, context, caller: context.caller ?? "local", signal: request.signal });

  return {
    async card(request, context) {
      const card = await buildCard(options, context);
      const current = AgentCard.toJSON(card) as Record<string, unknown>;
      let body: unknown = current;
      if (versionOf(request) === "0.3") {
        // The SDK translates a card to 0.3 only through this method.
        const legacy = new LegacyJsonRpcTransportHandler({
          ...methods(request, {}),
          getAuthenticatedExtendedAgentCard: async () => card,
        });
        const answer = await legacy.handle(
          { jsonrpc: "2.0", id: 1, method: "agent/getAuthenticatedExtendedCard" },
          new ServerCallContext(),
        );
        body = {
          ...("result" in answer && (answer.result as object)),
          supportedInterfaces: current.supportedInterfaces,
          capabilities: current.capabilities,
        };
      }
      const etag = `"${createHash("sha256").update(JSON.stringify(body)).digest("base64url")}"`;
      const headers = { etag, vary: `${A2A_VERSION_HEADER}, Authorization`, "cache-control": "private, max-age=60" };
      return request.headers.get("if-none-match") === etag
        ? new Response(null, { status: 304, headers })
        : Response.json(body, { headers });
    },

    async fetch(request, context = {}) {
      const body = readBody(await request.text());
      const version = versionOf(request);
      const toError =
        version === "0.3"
          ? LegacyJsonRpcTransportHandler.mapToLegacyJSONRPCError
          : JsonRpcTransportHandler.mapToJSONRPCError;
      const failed = (error: object) => ({ jsonrpc: "2.0", id: (isRecord(body) ? body.id : null) ?? null, error });
      try {
        if (!/^application\/(a2a\+)?json\b/i.test(request.headers.get("content-type") ?? ""))
          throw new ContentTypeNotSupportedError("Send JSON.");
        if (!VERSIONS.includes(version))
          throw new VersionNotSupportedError(`This server speaks A2A ${VERSIONS.join(" and ")}.`);
        if (body === undefined)
          return Response.json(failed({ code: A2A_ERROR_CODE.PARSE_ERROR, message: "The body is not valid JSON." }));
        if (!isRecord(body) || body.jsonrpc !== "2.0" || typeof body.method !== "string") {
          return Response.json(
            failed({ code: A2A_ERROR_CODE.INVALID_REQUEST, message: "The body is not a JSON-RPC request." }),
          );
        }
        const Transport = version === "0.3" ? LegacyJsonRpcTransportHandler : JsonRpcTransportHandler;
        const answer = await new Transport(methods(request, context)).handle(
          body,
          new ServerCallContext({ requestedVersion: version }),
        );
        return Symbol.asyncIterator in answer
          ? await toStream(answer, (error) => failed(toError(error)))
          : Response.json(answer);
      } catch (error) {
        return Response.json(failed(toError(error)));
      }
    },
  };
}

/** The protocol version of a request, without its patch number. The default is 0.3. */
function versionOf({ headers, url }: Request): string {
  const named = headers.get(A2A_VERSION_HEADER) || new URL(url).searchParams.get(A2A_VERSION_HEADER) || "0.3";
  return named.split(".").slice(0, 2).join(".");
}

/** Integers beyond 2^53 become strings, which the gateway sends as numbers. */
function readBody(text: string): unknown {
  try {
    const body = parseJson(text);
    return passedLimit(body, { depth: 100 }) ? undefined : body;
  } catch {
    return undefined;
  }
}

/** A failure before the first event is thrown, so that it goes out as an ordinary reply. */
async function toStream(events: AsyncGenerator<unknown>, toError: (thrown: unknown) => object): Promise<Response> {
  const first = await events.next();
  async function* lines() {
    try {
      if (!first.done) yield Buffer.from(formatSSEEvent(first.value));
      for await (const event of events) yield Buffer.from(formatSSEEvent(event));
    } catch (thrown) {
      yield Buffer.from(formatSSEErrorEvent(toError(thrown)));
    }
  }
  // The same class, but the DOM's types lack `from`.
  return new Response(NodeStream.from(lines()) as ReadableStream, { headers: SSE_HEADERS });
}
