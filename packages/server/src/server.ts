import { checkOptions, type OptionRules, ToolrailError } from "@toolrail/error-shape";
import { emitEvents } from "@toolrail/gateway";
import { type Home, type HomeOptions, openHome } from "@toolrail/home";
import { createAccess, type TokenSource } from "./access/access.ts";
import { createApp } from "./app.ts";
import { isLoopback } from "./guards/host.ts";
import { ledgerProbe } from "./ledger-probe.ts";
import { jsonLog, type Log } from "./log.ts";
import type { Connection } from "./services.ts";
import { createShutdown } from "./shutdown.ts";
import { activeTraceId, traceCalls } from "./tracing.ts";

/** When other machines can reach the server, a token must be too long to guess. */
const MIN_TOKEN_LENGTH = 16;

/** Which home to serve, and how. */
export type ServerOptions = Pick<
  HomeOptions,
  "folder" | "env" | "adapters" | "functions" | "middleware" | "credentials"
> & {
  /** True by default. If false, a request with no token is from the caller `local`. That is allowed only on loopback. */
  auth?: boolean;
  /** By default, each event is one line of JSON on standard error. */
  log?: Log;
};

/** A home that is being served. */
export type ServerHandler = {
  fetch(request: Request, connection?: Connection): Promise<Response>;
  home: Home;
  /** Where each caller's token is kept. */
  tokens: TokenSource[];
  /** Problems that did not stop the server from starting. */
  warnings: string[];
  /** Refuses new requests, waits up to `server.shutdown_seconds` for those under way, and closes the home. */
  close(): Promise<void>;
};

const OPTIONS: OptionRules<ServerOptions> = {
  folder: "string",
  env: "object",
  auth: "boolean",
  log: "function",
  adapters: "list",
  functions: "list",
  middleware: "list",
  credentials: "function",
};

/**
 * Opens a home and serves it as a fetch handler. `url` is the origin at which clients reach it, unless config.yaml has
 * `server.url`. Throws if the settings are unsafe or cannot be read.
 *
 * @example
 * const server = await createServerHandler("https://tools.example.com", { folder: "home" });
 * const response = await server.fetch(new Request("https://tools.example.com/health"));
 */
export async function createServerHandler(url: string, options: ServerOptions = {}): Promise<ServerHandler> {
  if (!/^https?:\/\/[^@?#/]+\/?$/i.test(url) || !URL.canParse(url)) {
    const nextStep = "Give a URL such as https://tools.example.com.";
    throw new ToolrailError("INVALID_CONFIG", "The server's URL must be a scheme and a host with no path", nextStep);
  }
  const { hostname, origin } = new URL(url);
  const { serve, trackReply } = await prepareServer(hostname, options);
  const handler = await serve(origin);
  return { ...handler, fetch: (request, connection) => trackReply(handler.fetch(request, connection)) };
}

/** Checks the settings and tokens. Serving is a second step, because a listener on port 0 learns its URL only later. */
export async function prepareServer(host: string, options: ServerOptions) {
  checkOptions(options, OPTIONS, "options");
  const { auth = true, log = jsonLog, middleware = [], ...homeOptions } = options;
  const logCalls = emitEvents((event) =>
    log(event.ok ? "info" : "warn", "call", Object.assign(event, { trace_id: activeTraceId() })),
  );
  const { run: shutDown, finishWrites, trackReply, ...shutdown } = createShutdown();
  // A program's own middleware or adapter might change a reply in place.
  const keepReplyText = middleware.length === 0 && !options.adapters?.length;
  const home = openHome({
    ...homeOptions,
    keepReplyText,
    middleware: [traceCalls, logCalls, finishWrites, ...middleware],
  });
  const { server: settings } = await home.config();
  const isPrivate = isLoopback(host) && !settings.url && settings.allowed_hosts.length === 0;
  if (!auth && !isPrivate) {
    const nextStep = "Drop --no-auth, or listen on 127.0.0.1 with no url or allowed_hosts under server in config.yaml.";
    throw new ToolrailError("USAGE", "Authentication can be off only on loopback", nextStep);
  }
  const access = createAccess(home);
  const tokens = await access.prepare(isPrivate ? 1 : MIN_TOKEN_LENGTH);
  const checkLedger = ledgerProbe(home.database);

  async function close(): Promise<void> {
    log("info", "stopping");
    const isFinished = await shutDown(settings.shutdown_seconds);
    await home.close();
    log(isFinished ? "info" : "warn", "stopped", { finished: isFinished });
  }

  async function serve(url: string): Promise<ServerHandler> {
    const services = { home, gateway: home.gateway, access, settings, checkLedger, auth, log, ...shutdown };
    const app = createApp({ ...services, url: settings.url ?? url });
    log("info", "listening", { url, auth, tokens });
    const error = await checkLedger();
    if (error) log("error", "writes_refused", { code: error.code, message: error.message, next_step: error.next_step });
    let closed: Promise<void> | undefined;
    return {
      fetch: async (request, connection = {}) => app.fetch(request, connection),
      home,
      tokens,
      warnings: error ? [`Writes are refused. ${error.message}. ${error.next_step}`] : [],
      close: () => (closed ??= close()),
    };
  }
  return { serve, trackReply };
}
