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
    return handler.fetchAs(c.req.raw, { ...context, direct: isDirect, elicit: confirmsInClient });
  });
}
