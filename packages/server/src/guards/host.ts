import { isIP } from "node:net";
import type { MiddlewareHandler } from "hono";
import { refuse } from "../refuse.ts";
import type { Services } from "../services.ts";

/** Whether an address or a name, with or without brackets, can only be this machine. */
export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

/**
 * Prevents DNS rebinding, in which a web page points its own host name at this server. IP addresses are safe from it.
 */
export function checkHost({ url, settings, auth }: Services): MiddlewareHandler {
  const names = new Set([new URL(url).hostname, ...settings.allowed_hosts]);
  const isOurs = (name: string) =>
    isLoopback(name) || (auth && (names.has(name) || isIP(name.replace(/^\[|\]$/g, ""))));
  return async (c, next) => {
    const name = (c.req.header("host") ?? new URL(c.req.url).host).replace(/:\d+$/, "").toLowerCase();
    if (isOurs(name)) return next();
    const nextStep = "Ask a person to add it to server.allowed_hosts in config.yaml.";
    return refuse("FORBIDDEN", `This server does not answer to the host ${name.slice(0, 255)}`, nextStep);
  };
}
