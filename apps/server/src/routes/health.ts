import { Hono } from "hono";
import { version } from "../../package.json";
import { refuse } from "../refuse.ts";
import type { Open, Services } from "../services.ts";

/** Anyone learns whether the server can serve. A caller also learns of its sources, and an operator of all that is wrong. */
export function healthRoutes({ home, gateway, access }: Services): Hono<Open> {
  return new Hono<Open>().get("/health", async (c) => {
    const { identity } = c.var;
    const isReady = await access.settings().then(Boolean, () => false);
    if (!isReady) return refuse("UNAVAILABLE", "The settings cannot be read", "Ask a person to run toolrail doctor.");
    if (!identity) return c.json({ ok: true, data: { status: "ok" } });

    const sources = await gateway.sources(identity.context);
    if (!sources.ok) return c.json(sources, 503);
    const { caller, role } = identity;
    const doctor = role === "operator" ? await home.doctor() : undefined;
    const findings = doctor?.ok ? doctor.data : doctor?.error.findings;
    return c.json({ ok: true, data: { status: "ok", version, caller, role, sources: sources.data, findings } });
  });
}
