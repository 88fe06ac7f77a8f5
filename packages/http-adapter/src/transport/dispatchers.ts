import { X509Certificate } from "node:crypto";
import { getEventListeners, setMaxListeners } from "node:events";
import { existsSync, statSync } from "node:fs";
import { createSecureContext, rootCertificates, type SecureContext } from "node:tls";
import { ToolrailError } from "@toolrail/error-shape";
import type { Tls } from "@toolrail/schema-core";
import { readText, toProblem } from "@toolrail/schema-core/files";
import type { buildConnector as Connectors, Dispatcher, Pool } from "undici";
import { buildConnector, EnvHttpProxyAgent, OriginPool } from "./agent.ts";

/** Variables by name, as in `process.env`. */
export type Env = Record<string, string | undefined>;

/** Connection pools, one for each setting of proxies and TLS. */
export type Dispatchers = { get(tls: Tls | undefined): Dispatcher; close(): Promise<void> };

export function createDispatchers(currentEnv: () => Env): Dispatchers {
  const pools = new Map<string, { dispatcher: Dispatcher; closing: AbortController }>();
  return {
    get(tls) {
      const env = currentEnv();
      // The key includes the proxies and the files' times, so a new proxy or certificate takes effect without a
      // restart.
      const key = JSON.stringify([readProxies(env), tls, Object.values(tls ?? {}).map(readModifiedTime)]);
      const pool = pools.get(key) ?? openPool(tls, env);
      pools.set(key, pool);
      return pool.dispatcher;
    },
    async close() {
      const open = [...pools.values()];
      pools.clear();
      await Promise.all(open.map(({ dispatcher }) => dispatcher.destroy()));
      for (const { closing } of open) closing.abort();
    },
  };
}

function openPool(tls: Tls | undefined, env: Env): { dispatcher: Dispatcher; closing: AbortController } {
  // undici lets a connecting socket run until its timeout, which would keep the process alive after `close`.
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const socketOptions = { signal: closing.signal, ...(tls && { secureContext: loadSecureContext(tls, env) }) };
  const releasing = releasingSockets(closing.signal);
  const dispatcher = new EnvHttpProxyAgent({
    ...readProxies(env),
    // Proxies commonly allow CONNECT to port 443 alone, so plain http is forwarded, as curl does it.
    proxyTunnel: false,
    // The call's deadline is the only limit.
    headersTimeout: 0,
    bodyTimeout: 0,
    connect: buildConnector(socketOptions),
    requestTls: socketOptions,
    factory: (origin, { connect, ...options }: Pool.Options) =>
      new OriginPool(origin, { ...options, connect: typeof connect === "function" ? releasing(connect) : connect }),
  });
  return { dispatcher, closing };
}

/** Node never removes a socket's listener from its signal, which leaks the socket. This does, once none is connecting. */
function releasingSockets(signal: AbortSignal): (connect: Connectors.connector) => Connectors.connector {
  let connecting = 0;
  return (connect) => (target, callback) => {
    const socket = connect(target, (...outcome) => {
      const listeners = --connecting === 0 ? getEventListeners(signal, "abort") : [];
      for (const listener of listeners) signal.removeEventListener("abort", listener as () => void);
      callback(...outcome);
    });
    connecting++;
    return socket;
  };
}

function readProxies(env: Env) {
  return {
    httpProxy: readProxy(env, "HTTP_PROXY"),
    httpsProxy: readProxy(env, "HTTPS_PROXY"),
    noProxy: env.no_proxy || env.NO_PROXY || "",
  };
}

function readProxy(env: Env, variable: string): string {
  const value = (env[variable.toLowerCase()] || env[variable] || "").trim();
  const url = value === "" || value.includes("://") ? value : `http://${value}`;
  if (url === "" || (/^(https?|socks5?):/i.test(url) && URL.canParse(url))) return url;
  // The value is not shown: it can hold a password.
  throw new ToolrailError(
    "INVALID_CONFIG",
    `${variable} is not a proxy's URL`,
    `Ask a person to set ${variable} to a URL such as http://proxy.example:3128, or to unset it.`,
  );
}

function readModifiedTime(file: string | undefined): number | undefined {
  return file && existsSync(file) ? statSync(file).mtimeMs : undefined;
}

function loadSecureContext(tls: Tls, env: Env): SecureContext {
  const [ca, cert, key] = (["ca", "cert", "key"] as const).map((setting) => readPem(tls, setting));
  // Setting `ca` replaces Node's root certificates, so they are added back.
  const extra = env.NODE_EXTRA_CA_CERTS;
  const roots = [...rootCertificates, ...(extra && existsSync(extra) ? [readText(extra)] : [])];
  try {
    // One file may hold both the certificate and its key.
    return createSecureContext({ ca: ca && [...roots, ca], cert: cert ?? key, key: key ?? cert });
  } catch {
    throw invalidTls("tls.cert and tls.key are not a certificate and its unencrypted key", "tls.cert and tls.key");
  }
}

function readPem(tls: Tls, setting: keyof Tls): string | undefined {
  const file = tls[setting];
  if (file === undefined) return undefined;
  const names = setting === "ca" ? "tls.ca (--ca when adding)" : `tls.${setting}`;
  let pem: string | undefined;
  try {
    pem = readText(file);
    // Node silently ignores a CA that it cannot parse, so it is parsed here first.
    if (setting !== "key") new X509Certificate(pem);
    return pem;
  } catch (error) {
    const cause = pem === undefined ? toProblem(error, file).message : "holds no PEM certificate";
    throw invalidTls(`tls.${setting}: ${file} ${cause.replace(/^is not UTF-8.*/, "is not PEM text")}`, names);
  }
}

function invalidTls(message: string, settings: string): ToolrailError {
  return new ToolrailError("INVALID_FILE", message, `Ask a person to point ${settings} at the right PEM file.`);
}
