import { Hono } from "hono";
import { METADATA_PATH } from "../guards/auth.ts";
import type { Open, Services } from "../services.ts";

/** Protected-resource metadata (RFC 9728), which tells a client where to get a token. */
export function oauthRoutes({ home, url }: Services): Hono<Open> {
  return new Hono<Open>().on("GET", [METADATA_PATH, `${METADATA_PATH}/mcp`], async (c) => {
    const { oauth } = await home.config();
    if (!oauth) return c.notFound();
    return c.json({
      resource: url + c.req.path.slice(METADATA_PATH.length),
      resource_name: "Toolrail",
      authorization_servers: [oauth.issuer],
      bearer_methods_supported: ["header"],
      // A client asks for all that are listed, so the operator's is not.
      ...(oauth.scope && { scopes_supported: [oauth.scope] }),
    });
  });
}
