import type { MiddlewareHandler } from "hono";
import { cors } from "hono/cors";
import { refuse } from "../refuse.ts";
import type { Services } from "../services.ts";

/** Accepts only the server's own origin and `allowed_origins`. Clients other than browsers send no Origin. */
export function checkOrigin({ url, settings }: Services): MiddlewareHandler {
  const share = cors({ origin: settings.allowed_origins, exposeHeaders: ["mcp-session-id", "www-authenticate"] });
  return async (c, next) => {
    const origin = c.req.header("origin");
    const host = c.req.header("host")?.toLowerCase();
    if (origin === undefined || [url, `http://${host}`, `https://${host}`].includes(origin)) return next();
    if (settings.allowed_origins.includes(origin)) return share(c, next);
    const nextStep = "Ask a person to add it to server.allowed_origins in config.yaml.";
    return refuse("FORBIDDEN", `Pages from ${origin.slice(0, 255)} may not use this server`, nextStep);
  };
}
