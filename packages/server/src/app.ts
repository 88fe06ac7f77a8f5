import { toFailure } from "@toolrail/error-shape";
import { shareProcess } from "@toolrail/workers";
import { Hono } from "hono";
import { identify } from "./guards/auth.ts";
import { shareBodies } from "./guards/bodies.ts";
import { checkHost } from "./guards/host.ts";
import { checkOrigin } from "./guards/origin.ts";
import { limitRate } from "./guards/rate.ts";
import { limitSize } from "./guards/size.ts";
import { startNotifying } from "./notify/notify.ts";
import { refuse } from "./refuse.ts";
import { a2aRoutes } from "./routes/a2a.ts";
import { connectRoutes } from "./routes/connect.ts";
import { connectionRoutes } from "./routes/connections.ts";
import { consoleRoutes } from "./routes/console.ts";
import { healthRoutes } from "./routes/health.ts";
import { mcpRoutes } from "./routes/mcp.ts";
import { oauthRoutes } from "./routes/oauth.ts";
import { webhookRoutes } from "./routes/webhooks.ts";
import type { Open, Services } from "./services.ts";
import { refuseWhileStopping } from "./shutdown.ts";
import { traceRequests } from "./tracing.ts";

/** Mounts the guards in order, then the routes. A route is open to anyone unless it uses `requireRole`. */
export function createApp(services: Services): Hono<Open> {
  shareProcess();
  const app = new Hono<Open>();
  app.use(traceRequests, refuseWhileStopping(services.stopping));
  app.use(checkHost(services), checkOrigin(services), identify(services), limitRate(services));
  app.use(shareBodies(services), limitSize(services));

  app.route("/", healthRoutes(services));
  app.route("/", oauthRoutes(services));
  app.route("/", connectRoutes(services));
  app.route("/", connectionRoutes(services));
  app.route("/", mcpRoutes(services));
  app.route("/", a2aRoutes(services));
  app.route("/", consoleRoutes(services));
  app.route("/", webhookRoutes(services));
  startNotifying(services);

  app.notFound(() => refuse("NOT_FOUND", "There is nothing at this path", "MCP is at /mcp."));
  app.onError((thrown, c) => {
    const { code, message } = toFailure(thrown).error;
    services.log("error", "request_failed", { path: c.req.path, code, message });
    const details = { safe_to_retry: false };
    return refuse("INTERNAL_ERROR", "The request failed", "Ask a person to look at the server's log.", { details });
  });
  return app;
}
