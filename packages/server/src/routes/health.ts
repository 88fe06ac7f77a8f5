import { Hono } from "hono";
import { refuse } from "../refuse.ts";
import type { Open, Services } from "../services.ts";
import { version } from "../version.ts";

const DOCTOR = "Ask a person to run toolrail doctor.";

/**
 * The health check. Anyone gets the status, a caller also gets its sources, and an operator gets the findings of
 * `doctor`.
 */
export function healthRoutes({ home, gateway, access, checkLedger }: Services): Hono<Open> {
  return new Hono<Open>().get("/health", async (c) => {
    const { identity } = c.var;
    if (!(await access.isReady())) return refuse("UNAVAILABLE", "The settings cannot be read", DOCTOR);
    // Reads go on without the ledger, so by default a proxy is not told to take the server out.
    const status = (await checkLedger()) ? "degraded" : "ok";
    if (status !== "ok" && c.req.query("writes") !== undefined) {
      return refuse("UNAVAILABLE", "The ledger cannot be used, so writes are refused", DOCTOR);
    }
    if (!identity) return c.json({ ok: true, data: { status } });

    const sources = await gateway.sources(identity.context);
    if (!sources.ok) return c.json(sources, 503);
    const { caller, role } = identity;
    const doctor = role === "operator" ? await home.doctor() : undefined;
    const findings = doctor?.ok ? doctor.data : doctor?.error.findings;
    return c.json({ ok: true, data: { status, version, caller, role, sources: sources.data, findings } });
  });
}
