import {
  createMcpHandler as createSdkHandler,
  DEFAULT_MAX_REQUEST_BODY_SIZE,
  hostHeaderValidationResponse,
  isLegacyRequest,
  localhostAllowedHostnames,
  originValidationResponse,
  ProtocolErrorCode,
  readRequestBody,
} from "@modelcontextprotocol/server";
import { checkOptions, type OptionRules } from "@toolrail/error-shape";
import type { Gateway } from "@toolrail/gateway";
import { takeTurn } from "@toolrail/workers";
import { checkMcpOptions, MCP_OPTIONS, type McpOptions } from "../options.ts";
import { createMcpServer, openMcpServer } from "../server.ts";
import { createSessions, rpcError, type SessionLimits } from "./sessions.ts";

/** How a gateway is served over HTTP. */
export type McpHandlerOptions = McpOptions & {
  /** The names that `fetch` accepts in Host and Origin, without ports. Those of loopback by default. */
  hosts?: string[];
  /** 4 MiB by default. */
  maxBodyBytes?: number;
  sessions?: SessionLimits;
};

/** MCP's Streamable HTTP, for revision 2026-07-28 and earlier ones. */
export type McpHandler = {
  /** A standard fetch handler. It checks Host and Origin, and no token. */
  fetch(request: Request): Promise<Response>;
  /**
   * For an app that has checked Host and Origin itself, and knows who is calling. Its policy applies as well as the
   * handler's. An app that has limited the body's size, and has a faster way to read it, can pass that as `readText`.
   */
  fetchAs(request: Request, options: McpOptions, readText?: () => Promise<string>): Promise<Response>;
  /** Ends every session, and cancels what is under way. */
  close(): Promise<void>;
};

/** A longer body waits for its caller's turn to be parsed. */
const MAX_LIGHT_BODY_LENGTH = 32_768;

const OPTIONS: OptionRules<McpHandlerOptions> = {
  ...MCP_OPTIONS,
  hosts: "strings",
  maxBodyBytes: "number",
  sessions: { perCaller: "number", total: "number", idleSeconds: "number" },
};

/**
 * Creates a handler that serves a gateway over Streamable HTTP, at whatever path it is mounted on.
 *
 * @example
 * const mcp = createMcpHandler(gateway);
 * app.all("/mcp", (c) => mcp.fetch(c.req.raw));
 */
export function createMcpHandler(gateway: Gateway, handlerOptions: McpHandlerOptions = {}): McpHandler {
  checkOptions(handlerOptions, OPTIONS, "options");
  const { hosts = localhostAllowedHostnames(), maxBodyBytes, sessions: limits, ...defaults } = handlerOptions;
  const sessions = createSessions((current) => openMcpServer(gateway, current), limits);
  const modern = createSdkHandler(
    ({ authInfo, requestInfo }) =>
      // Each request gets a server of its own, and only this one needs the catalog's names.
      requestInfo?.headers.get("mcp-method") === "server/discover"
        ? openMcpServer(gateway, () => authInfo?.extra ?? {})
        : createMcpServer(gateway, authInfo?.extra),
    { legacy: "reject" },
  );

  async function fetchAs(request: Request, own: McpOptions, readText?: () => Promise<string>): Promise<Response> {
    const options: McpOptions = Object.assign({}, defaults);
    for (const [name, value] of Object.entries(checkMcpOptions(own)))
      if (value !== undefined) Reflect.set(options, name, value);
    options.policy = [defaults.policy ?? [], own.policy ?? []].flat();
    const { parsedBody, refusal } = await readJson(request, options.caller, maxBodyBytes, readText);
    if (refusal) return refusal;
    if (await isLegacyRequest(request, parsedBody)) return sessions.fetch(request, options, parsedBody);
    // `authInfo` is the only way to pass data to the SDK's server factory. The caller's token is left out.
    const authInfo = { token: "", clientId: "", scopes: [], extra: options };
    return modern.fetch(request, { parsedBody, authInfo });
  }

  return {
    fetchAs,
    fetch: async (request) =>
      hostHeaderValidationResponse(request, hosts) ?? originValidationResponse(request, hosts) ?? fetchAs(request, {}),
    close: async () => void (await Promise.all([modern.close(), sessions.close()])),
  };
}

/** Parses a POST's body once, for both routing and handling. If it is invalid, returns an error response. */
async function readJson(
  request: Request,
  caller = "local",
  maxBytes = DEFAULT_MAX_REQUEST_BODY_SIZE,
  readText?: () => Promise<string>,
): Promise<{ parsedBody?: unknown; refusal?: Response }> {
  if (request.method !== "POST") return {};
  try {
    const body = readText ? { tooLarge: false, text: await readText() } : await readRequestBody(request, maxBytes);
    if (body.tooLarge) return { refusal: rpcError(413, `The body is over ${maxBytes} bytes`) };
    if (body.text.length > MAX_LIGHT_BODY_LENGTH) await takeTurn(caller);
    return { parsedBody: JSON.parse(body.text) };
  } catch {
    return { refusal: rpcError(400, "The body is not valid JSON", {}, ProtocolErrorCode.ParseError) };
  }
}
