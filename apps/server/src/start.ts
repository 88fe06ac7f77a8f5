import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import type { CallEvent } from "@toolrail/gateway";
import { type Home, type HomeOptions, openHome, type TokenSource } from "@toolrail/home";
import { usageError } from "@toolrail/terminal";
import { createApp } from "./app.ts";
import { isLoopback } from "./guards/host.ts";
import { listen } from "./listen.ts";
import { jsonLog, type Log } from "./log.ts";
import { createShutdown } from "./shutdown.ts";
import { traceCall } from "./tracing.ts";

/** Once others can reach the server, a token must be too long to guess. */
const MIN_TOKEN_LENGTH = 16;

export type ServerOptions = Pick<HomeOptions, "folder" | "env"> & {
  port: number;
  host: string;
  auth: boolean;
  log?: Log;
};

export type RunningServer = {
  url: string;
  home: Home;
  tokens: TokenSource[];
  warnings: string[];
  close(): Promise<void>;
};

/** Opens the home and serves it. Throws if the settings are unsafe or cannot be read. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { port, host, auth, folder, env, log = jsonLog } = options;
  const onEvent = (event: CallEvent) =>
    log(event.ok ? "info" : "warn", "call", { ...event, trace_id: traceCall(event) });
  const server = createServer();
  const { run: shutDown, finishWrites, ...shutdown } = createShutdown(server);
  const home = openHome({ folder, env, onEvent, wrapGateway: finishWrites });
  const access = await home.access();
  const settings = await access.settings();
  const isPrivate = isLoopback(host) && !settings.url && settings.allowed_hosts.length === 0;
  if (!auth && !isPrivate) {
    const nextStep = "Drop --no-auth, or listen on 127.0.0.1 with no url or allowed_hosts under server in config.yaml.";
    throw usageError("Authentication can be off only on loopback", nextStep);
  }
  const tokens = await access.prepare(isPrivate ? 1 : MIN_TOKEN_LENGTH);

  const url = await listen(server, host, port);
  const { gateway } = home;
  const app = createApp({ home, gateway, access, settings, url: settings.url ?? url, auth, log, ...shutdown });
  server.on("request", getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  log("info", "listening", { url, auth, tokens });
  const fault = await home.ledgerFault();
  if (fault) log("error", "writes_refused", { code: fault.code, message: fault.message, next_step: fault.next_step });
  const warnings = fault ? [`Writes are refused. ${fault.message}. ${fault.next_step}`] : [];

  async function close(): Promise<void> {
    log("info", "stopping");
    const isFinished = await shutDown(settings.shutdown_seconds);
    await home.close();
    log(isFinished ? "info" : "warn", "stopped", { finished: isFinished });
  }
  let closed: Promise<void> | undefined;
  return { url, home, tokens, warnings, close: () => (closed ??= close()) };
}
