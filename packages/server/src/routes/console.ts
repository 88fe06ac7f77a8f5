import { type Context, Hono } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { requireRole } from "../guards/auth.ts";
import { refuse } from "../refuse.ts";
import type { Authenticated, Services } from "../services.ts";
import { consoleActions } from "./console-actions.ts";

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Toolrail</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="console/style.css">
<script type="module" src="console/script.js"></script>
<body><noscript>The console needs JavaScript.</noscript></body>
</html>`;

const [NONE, SELF] = [["'none'"], ["'self'"]];
const securityHeaders = secureHeaders({
  strictTransportSecurity: false,
  contentSecurityPolicy: {
    ...{ defaultSrc: NONE, baseUri: NONE, formAction: NONE, frameAncestors: NONE },
    ...{ scriptSrc: SELF, styleSrc: SELF, connectSrc: SELF, imgSrc: ["data:"] },
  },
});

/**
 * The console. The page holds no data, and sends an operator's token with each action. With no cookie, there is no
 * CSRF.
 */
export function consoleRoutes(services: Services): Hono<Authenticated> {
  const operatorOnly = requireRole(services, "operator");
  const actions = consoleActions(services);
  const asset = (part: "script" | "style", type: string) => async (c: Context) => {
    const bundle = await import("../console/main.tsx?browser");
    return c.body(bundle[part], 200, { "content-type": `${type}; charset=utf-8`, "cache-control": "no-cache" });
  };

  return new Hono<Authenticated>()
    .get(
      "/",
      securityHeaders,
      (c, next) => (c.req.header("authorization") ? operatorOnly(c, next) : next()),
      (c) => c.html(PAGE),
    )
    .get("/console/script.js", securityHeaders, asset("script", "text/javascript"))
    .get("/console/style.css", securityHeaders, asset("style", "text/css"))
    .post("/console/:action", operatorOnly, async (c) => {
      const name = c.req.param("action");
      if (!Object.hasOwn(actions, name))
        return refuse("NOT_FOUND", "The console has no such action", "Reload the page.");
      const input = await c.req.json().catch(() => undefined);
      const result = await actions[name as keyof typeof actions](input, c.var.identity);
      return c.json(result, 200, { "cache-control": "no-store" });
    });
}
