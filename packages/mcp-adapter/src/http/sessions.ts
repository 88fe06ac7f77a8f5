import { type Server, WebStandardStreamableHTTPServerTransport as Transport } from "@modelcontextprotocol/server";
import { passedLimit } from "@toolrail/schema-core/calls";
import type { McpOptions } from "../options.ts";

/** Limits on sessions, which only clients from before revision 2026-07-28 use. */
export type SessionLimits = {
  /** The limit for each caller, 1,000 by default. Past it, that caller's least recently used session ends. */
  perCaller?: number;
  /** For all callers together. 10,000 by default. */
  total?: number;
  /** A session ends this long after its last request. A day by default. */
  idleSeconds?: number;
};

/** A session stores the client's `initialize` request, so its size is limited. */
const MAX_INITIALIZE_LENGTH = 100_000;
/** Once the SDK has checked it, even an empty object takes hundreds of bytes. */
const MAX_INITIALIZE_SHAPE = { depth: 32, values: 1000 };
/** A session counts against the limits once for each so many characters of that request. */
const LENGTH_PER_SESSION = 2000;

type Session = { transport: Transport; options: McpOptions; expiry: NodeJS.Timeout; weight: number };
type Sessions = {
  fetch(request: Request, options: McpOptions, parsedBody: unknown): Promise<Response>;
  close(): Promise<void>;
};

/**
 * Keeps sessions for older clients. They send a confirmation's answer in a separate request, and only the session links
 * it to the call.
 */
export function createSessions(
  serverFor: (current: () => McpOptions) => Promise<Server>,
  limits: SessionLimits = {},
): Sessions {
  const { perCaller = 1000, total = 10_000, idleSeconds = 24 * 60 * 60 } = limits;
  // Sessions by caller, then by id in order of last use. A caller can neither use nor evict another's session.
  const byCaller = new Map<string, Map<string, Session>>();
  let count = 0;

  function keep(caller: string, id: string, transport: Transport, state: Pick<Session, "options" | "weight">): void {
    const own = byCaller.get(caller) ?? new Map<string, Session>();
    const expiry = setTimeout(() => transport.close(), idleSeconds * 1000).unref();
    byCaller.set(caller, own.set(id, Object.assign(state, { transport, expiry })));
    count += state.weight;
    let ownCount = [...own.values()].reduce((sum, { weight }) => sum + weight, 0);
    for (const [oldId, old] of own) {
      if (oldId === id || (ownCount <= perCaller && count <= total)) break;
      ownCount -= old.weight;
      forget(caller, oldId);
      void old.transport.close();
    }
  }

  function forget(caller: string, id = ""): void {
    const own = byCaller.get(caller);
    clearTimeout(own?.get(id)?.expiry);
    count -= own?.get(id)?.weight ?? 0;
    own?.delete(id);
    if (own?.size === 0) byCaller.delete(caller);
  }

  async function open(caller: string, options: McpOptions, length: number): Promise<Transport> {
    const state = { options, weight: Math.ceil(length / LENGTH_PER_SESSION) };
    const transport: Transport = new Transport({
      sessionIdGenerator: () => crypto.randomUUID(),
      onsessioninitialized: (id) => keep(caller, id, transport, state),
    });
    transport.onclose = () => forget(caller, transport.sessionId);
    await (await serverFor(() => state.options)).connect(transport);
    return transport;
  }

  function resume(caller: string, id: string, options: McpOptions): Transport | undefined {
    const own = byCaller.get(caller);
    const session = own?.get(id);
    if (!own || !session) return undefined;
    own.delete(id);
    own.set(id, Object.assign(session, { options }));
    session.expiry.refresh();
    return session.transport;
  }

  return {
    async fetch(request, options, parsedBody) {
      // GET opens a stream for messages outside any request, and this server sends none.
      if (request.method === "GET") return rpcError(405, "Method not allowed", { allow: "POST, DELETE" });
      const { caller = "local" } = options;
      const id = request.headers.get("mcp-session-id");
      if (id === null && count >= total && !byCaller.has(caller)) {
        return rpcError(503, "The server has no room for another session", { "retry-after": "60" });
      }
      if (id === null && passedLimit(parsedBody, MAX_INITIALIZE_SHAPE)) {
        return rpcError(413, "A request that opens a session holds at most 1,000 values, nested at most 32 deep");
      }
      const length = id === null ? JSON.stringify(parsedBody ?? null).length : 0;
      if (length > MAX_INITIALIZE_LENGTH) return rpcError(413, "A request that opens a session is at most 100 kB");
      const transport = id === null ? await open(caller, options, length) : resume(caller, id, options);
      return transport?.handleRequest(request, { parsedBody }) ?? rpcError(404, "Session not found; initialize again");
    },
    async close() {
      const all = [...byCaller.values()].flatMap((own) => [...own.values()]);
      await Promise.all(all.map(({ transport }) => transport.close()));
    },
  };
}

/** Builds an error response that is not tied to a JSON-RPC request id. */
export function rpcError(status: number, message: string, headers = {}, code = -32000): Response {
  return Response.json({ jsonrpc: "2.0", id: null, error: { code, message } }, { status, headers });
}
