import { createMcpHandler } from "@toolrail/mcp-adapter";
import { Hono } from "hono";
import { requireRole } from "../guards/auth.ts";
import type { Authenticated, Services } from "../services.ts";
import { version } from "../version.ts";

export function mcpRoutes(services: Services): Hono<Authenticated> {
  const handler = createMcpHandler(services.gateway, { version, maxBodyBytes: services.settings.max_body_bytes });
  services.onClose(handler.close);
  return new Hono<Authenticated>().all("/mcp", requireRole(services, "agent"), (c) => {
    const { context, isDirect, confirmsInClient } = c.var.identity;
    // A body of unknown length has already been read, to measure it.
    const readText = c.req.header("content-length") ? c.env.readText : undefined;
    return handler.fetchAs(c.req.raw, { direct: isDirect, elicit: confirmsInClient, ...context }, readText);
  });
}
