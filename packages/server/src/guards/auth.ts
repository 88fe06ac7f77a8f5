import { toFailure } from "@toolrail/error-shape";
import type { MiddlewareHandler } from "hono";
import type { Identity } from "../access/identity.ts";
import { rateLimited } from "../log.ts";
import { refuse } from "../refuse.ts";
import type { Authenticated, Open, Services } from "../services.ts";

export const METADATA_PATH = "/.well-known/oauth-protected-resource";

/** The audiences that a JWT for this server may have. */
export const tokenAudiences = (url: string) => [url, `${url}/`, `${url}/mcp`];

/** Identifies the caller. An unknown caller is let through here, and refused by each route's `requireRole`. */
export function identify({ access, auth, url, log }: Services): MiddlewareHandler<Open> {
  const resources = tokenAudiences(url);
  const [logRefusal, logError] = [rateLimited(log), rateLimited(log)];
  return async (c, next) => {
    const header = c.req.header("authorization");
    const [, token] = /^bearer +(\S+)$/i.exec(header ?? "") ?? [];
    const refused = (code: string) => logRefusal("warn", "token_refused", { code, address: c.env.address });
    try {
      if (token) c.set("identity", await access.identify(token, resources));
      else if (!auth && header === undefined) c.set("identity", await access.local());
      if (header !== undefined && !c.var.identity) refused("UNAUTHENTICATED");
    } catch (thrown) {
      const { code, message, next_step, scope } = toFailure(thrown).error;
      const headers = { "www-authenticate": `Bearer error="insufficient_scope", scope="${scope}"` };
      if (code === "FORBIDDEN") {
        refused("FORBIDDEN");
        return refuse("FORBIDDEN", message, next_step, { headers });
      }
      // The cause goes only to the log, since it may quote the home's files and the client is not authenticated.
      logError("error", "cannot_authenticate", { code, message });
      return refuse("UNAVAILABLE", "The server cannot check tokens now", "Ask a person to look at its log.");
    }
    return next();
  };
}

/** Lets through any known caller for `agent`, and only operators for `operator`. */
export function requireRole(services: Services, role: Identity["role"]): MiddlewareHandler<Authenticated> {
  const log = rateLimited(services.log);
  return async (c, next) => {
    const identity: Identity | undefined = c.var.identity;
    if (!identity) return challenge(services, c.req.path, c.req.header("authorization") !== undefined);
    if (role === "agent" || identity.role === "operator") return next();
    log("warn", "token_refused", {
      code: "FORBIDDEN",
      address: c.env.address,
      caller: identity.caller,
    });
    return refuse("FORBIDDEN", "This takes an operator's token", "Ask a person who has one.");
  };
}

async function challenge({ home, url }: Services, path: string, isSent: boolean): Promise<Response> {
  const oauth = (await home.config().catch(() => undefined))?.oauth;
  const parameters = [
    'realm="toolrail"',
    isSent && 'error="invalid_token"',
    oauth && `resource_metadata="${url}${METADATA_PATH}${path === "/mcp" ? path : ""}"`,
    oauth?.scope && `scope="${oauth.scope}"`,
  ];
  return refuse(
    "UNAUTHENTICATED",
    isSent ? "The token is unknown, expired or meant for another server" : "A bearer token is required",
    "Send the header Authorization: Bearer TOKEN. toolrail serve says where its tokens are when it starts.",
    { headers: { "www-authenticate": `Bearer ${parameters.filter(Boolean).join(", ")}` } },
  );
}
