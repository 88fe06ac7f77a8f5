import { Hono } from "hono";
import { version } from "../../package.json";
import { requireRole } from "../guards/auth.ts";
import type { Open, Services } from "../services.ts";

export function a2aRoutes(services: Services): Hono<Open> {
  const { home, gateway, url, stopping, track } = services;
  const opening = home.a2a({ gateway, url: `${url}/a2a`, version, stopping, track });
  services.onClose(async () => (await opening).close());
  return new Hono<Open>()
    .get("/.well-known/agent-card.json", async (c) => (await opening).card(c.req.raw, c.var.identity?.context))
    .on("POST", ["/a2a", "/a2a/"], requireRole(services, "agent"), async (c) =>
      (await opening).fetch(c.req.raw, c.var.identity.context),
    );
}
