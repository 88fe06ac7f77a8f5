import { Hono } from "hono";
import { requireRole } from "../guards/auth.ts";
import type { Open, Services } from "../services.ts";
import { version } from "../version.ts";

export function a2aRoutes(services: Services): Hono<Open> {
  const { home, url, stopping, track } = services;
  const options = { url: `${url}/a2a`, version, stopping, track };
  const opening = import("../a2a/handler.ts").then(({ openA2a }) => openA2a(home, options));
  services.onClose(async () => (await opening).close());
  return new Hono<Open>()
    .get("/.well-known/agent-card.json", async (c) => (await opening).card(c.req.raw, c.var.identity?.context))
    .on("POST", ["/a2a", "/a2a/"], requireRole(services, "agent"), async (c) =>
      (await opening).fetch(c.req.raw, c.var.identity.context),
    );
}
