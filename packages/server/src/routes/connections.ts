import { ToolrailError, toFailure } from "@toolrail/error-shape";
import { type Context, Hono } from "hono";
import { requireRole } from "../guards/auth.ts";
import type { Authenticated, Services } from "../services.ts";
import { beginSignIn, connectLink } from "./connect.ts";

const STATUS: Record<string, 400 | 403 | 404> = {
  INVALID_ARGUMENT: 400,
  LOGIN_FAILED: 400,
  FORBIDDEN: 403,
  UNKNOWN_NAMESPACE: 404,
};

/** Lists connections, and signs in and out, as JSON. Shared connections and those of other callers take an operator. */
export function connectionRoutes(services: Services): Hono<Authenticated> {
  const { home, access, gateway, url, log } = services;
  const anyCaller = requireRole(services, "agent");
  const ok = (c: Context, data: object) => c.json({ ok: true, data }, 200, { "cache-control": "no-store" });

  async function listVisible(c: Context<Authenticated>): Promise<string[]> {
    const listed = await gateway.namespaces(c.var.identity.context);
    if (!listed.ok) throw new ToolrailError(listed.error.code, listed.error.message, listed.error.next_step);
    return (listed.data ?? []).map(({ name }) => name);
  }

  async function findTarget(c: Context<Authenticated>) {
    const { caller: own, role } = c.var.identity;
    const [namespace = "", caller] = [c.req.param("namespace"), c.req.query("caller") || own];
    if (!(await listVisible(c)).includes(namespace))
      throw new ToolrailError("UNKNOWN_NAMESPACE", "There is no such namespace", "GET /connections lists them.");
    const target = await (await home.signIn()).find(namespace, caller);
    if (role === "operator" || (target.auth.per_caller && caller === own)) return target;
    throw new ToolrailError("FORBIDDEN", "This takes an operator's token", "Ask a person who has one.");
  }

  return new Hono<Authenticated>()
    .get("/connections", anyCaller, async (c) => {
      const { caller, role } = c.var.identity;
      const statuses = await (await home.signIn()).list(await listVisible(c), caller);
      return ok(c, role === "operator" ? statuses : statuses.map(({ callers: _, ...own }) => own));
    })
    .post("/connections/:namespace", anyCaller, async (c) => {
      const target = await findTarget(c);
      const { namespace, caller, auth } = target;
      // Not even an operator may choose the account that another caller acts with, nor an agent in its person's place.
      if (auth.per_caller && (caller !== c.var.identity.caller || (await access.hasPersonToken(caller))))
        return ok(c, { link: connectLink(url, namespace, caller) });
      if (auth.type === "oauth2") return ok(c, { url: await beginSignIn(c, services, target) });
      const { key } = Object(await c.req.json().catch(() => undefined));
      const login = await (await home.signIn()).saveKey(target, typeof key === "string" ? key : "");
      log("info", "account_connected", login);
      return ok(c, login);
    })
    .delete("/connections/:namespace", anyCaller, async (c) => {
      const { namespace, caller, auth } = await findTarget(c);
      const logout = await (await home.signIn()).logout(namespace, auth.per_caller ? caller : undefined);
      log("info", "account_disconnected", { ...logout, by: c.var.identity.caller });
      return ok(c, logout);
    })
    .onError((thrown, c) => {
      const failed = toFailure(thrown);
      const status = STATUS[failed.error.code];
      if (!status) throw thrown;
      return c.json(failed, status);
    });
}
