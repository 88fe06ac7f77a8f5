import {
  Client,
  ProtocolError,
  type RequestOptions,
  SdkHttpError,
  type ServerCapabilities,
  type StandardSchemaV1,
  type Transport,
} from "@modelcontextprotocol/client";
import { isRecord, type ToolrailError } from "@toolrail/error-shape";
import type { Credentials } from "@toolrail/schema-core";
import { type ServerSettings, textOf } from "./binding.ts";
import { type ChildTransport, childTransport } from "./child.ts";
import { endpointTransport, sseTransport } from "./endpoint.ts";

/** The credentials and environment for connecting to other servers. */
export type McpAccess = {
  credentials: Credentials;
  /** Where the proxy and CA variables are read; `process.env` unless given. A child gets only those. */
  env?(): Record<string, string | undefined>;
};

export type Connection = {
  /** Resolves to the server's name when the handshake completes. */
  ready: Promise<string>;
  request(
    method: string,
    params: Record<string, unknown>,
    signal: AbortSignal,
    options?: Pick<RequestOptions, "headers" | "onprogress">,
  ): Promise<Record<string, unknown>>;
  capabilities(): ServerCapabilities;
  isClosed(): boolean;
  hasSession(): boolean;
  /** The credentials that have been sent, such as tokens. */
  secrets: Set<string>;
  diagnostics(): { stderr: string; closeError?: ToolrailError };
  close(): Promise<void>;
};

const NETWORK_VARIABLE =
  /^((https?|all|no)_proxy|node_extra_ca_certs|node_use_(env_proxy|system_ca)|ssl_cert_(file|dir)|(requests|curl)_ca_bundle)$/i;

// The SDK's own checks would refuse a whole list, or the reply to a finished write, for one odd field.
const ANY_RESULT: StandardSchemaV1<unknown, Record<string, unknown>> = {
  "~standard": { version: 1, vendor: "toolrail", validate: (value) => ({ value: isRecord(value) ? value : {} }) },
};

/** Starts the child, or opens a session. */
export function connect(settings: ServerSettings, access: McpAccess): Connection {
  const secrets = new Set<string>();
  const timeout = settings.timeout_seconds * 1000;
  let transport: Transport | ChildTransport | undefined;
  let client: Client;
  let isClosed = false;

  async function handshake(mode: "legacy" | "auto", isSse = false): Promise<string> {
    transport = transportFor(settings, access, secrets, isSse);
    client = new Client({ name: "toolrail", version: "1" }, { versionNegotiation: { mode } });
    await client.connect(transport, { timeout });
    client.onclose = () => {
      isClosed = true;
    };
    return client.getServerVersion()?.name ?? "";
  }

  // The older handshake goes first: some servers exit on the newer one, and nearly all take the older.
  const ready = handshake("legacy")
    .catch(async (error: unknown) => {
      await transport?.close();
      if (isClosed || !(error instanceof ProtocolError || hasStatus(error, 400))) throw error;
      return handshake("auto");
    })
    .catch(async (error: unknown) => {
      await transport?.close();
      // A server with the older SSE transport refuses a POST to its address.
      if (isClosed || !hasStatus(error, 400, 404, 405)) throw error;
      return handshake("legacy", true).catch(() => Promise.reject(error));
    });
  const close = async () => {
    isClosed = true;
    await transport?.close();
  };
  ready.catch(close);

  return {
    ready,
    request: (method, params, signal, options) =>
      client.request({ method, params }, ANY_RESULT, { ...options, signal, timeout }),
    capabilities: () => client.getServerCapabilities() ?? {},
    isClosed: () => isClosed,
    hasSession: () => transport?.sessionId !== undefined,
    secrets,
    diagnostics: () => (transport && "diagnostics" in transport ? transport.diagnostics() : { stderr: "" }),
    close,
  };
}

const hasStatus = (error: unknown, ...statuses: number[]) =>
  error instanceof SdkHttpError && statuses.includes(error.status);

/** Waits for `work`, or rejects when `signal` aborts. The work continues, because others may be waiting for it. */
export function abortable<Result>(signal: AbortSignal, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

function transportFor(
  { server, auth, headers, tls }: ServerSettings,
  access: McpAccess,
  secrets: Set<string>,
  isSse: boolean,
): Transport {
  const { credentials, env = () => process.env } = access;
  if ("url" in server) {
    const onSecret = (secret: string) => secrets.add(secret);
    return (isSse ? sseTransport : endpointTransport)(textOf(server.url, credentials).trim(), {
      auth,
      headers,
      tls,
      credentials,
      env,
      onSecret,
    });
  }
  return childTransport({
    ...server,
    args: server.args.map((value) => textOf(value, credentials)),
    env: Object.fromEntries([
      ...Object.entries(env()).filter(([name, value]) => value && NETWORK_VARIABLE.test(name)),
      ...Object.entries(server.env).map(([name, value]) => [name, textOf(value, credentials)]),
    ]),
  });
}
