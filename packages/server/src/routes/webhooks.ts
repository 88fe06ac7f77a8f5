import { createHmac, timingSafeEqual } from "node:crypto";
import { parseJson } from "@toolrail/schema-core";
import { Hono } from "hono";
import { rateLimited } from "../log.ts";
import { refuse } from "../refuse.ts";
import type { Open, Services } from "../services.ts";
import { openWebhooks } from "../webhooks/webhooks.ts";

/** This is a little below the limit on the payload of a loop's trigger. */
const MAX_BYTES = 1_000_000;

/** Receives webhooks. A delivery is authenticated by its GitHub-style signature, and needs no token. */
export function webhookRoutes({ home, log, stopping, track }: Services): Hono<Open> {
  const opening = openWebhooks(home, {
    signal: stopping,
    onEvent: (event) => log(event.ok ? "info" : "warn", "webhook", event),
  });
  track(opening.then(({ closed }) => closed));
  const logRefusal = rateLimited(log);

  return new Hono<Open>().post("/webhooks/:name", async (c) => {
    const [webhooks, name] = [await opening, c.req.param("name")];
    const { secret, secret_env } = (await webhooks.find(name)) ?? {};
    const body = new Uint8Array(await c.req.arrayBuffer());
    if (!secret || !isSigned(body, secret, c.req.header("x-hub-signature-256"))) {
      const message = secret ? "The signature is wrong" : `${secret_env} is not set`;
      if (secret_env) logRefusal(secret ? "warn" : "error", "webhook", { webhook: name, ok: false, message });
      const nextStep = "Check the webhook's name, and that both sides have the same secret.";
      return refuse("UNAUTHENTICATED", "X-Hub-Signature-256 is not that of a webhook here", nextStep);
    }
    if (body.length > MAX_BYTES) return refuse("REQUEST_TOO_LARGE", "The payload is over 1 MB", "Send less.");
    const payload = parsePayload(body);
    if (payload === undefined) return refuse("INVALID_ARGUMENT", "The payload is not JSON", "Send JSON.");

    const [id, event] = ["delivery", "event"].map(
      (part) => c.req.header(`x-github-${part}`)?.slice(0, 100) || undefined,
    );
    const receipt = await webhooks.receive(name, { id, event, body, payload });
    if (!receipt.ok) return c.json(receipt, receipt.error.code === "RATE_LIMITED" ? 429 : 500);
    const status = receipt.data?.status;
    if (status !== "started") log("info", "webhook", { webhook: name, delivery: id, ok: true, ...receipt.data });
    return c.json(receipt, status === "started" || status === "queued" ? 202 : 200);
  });
}

function isSigned(body: Uint8Array, secret: string, header = ""): boolean {
  const [, sent] = /^sha256=([\da-f]{64})$/i.exec(header) ?? [];
  if (!sent) return false;
  return timingSafeEqual(Buffer.from(sent, "hex"), createHmac("sha256", secret).update(body).digest());
}

/** GitHub sends JSON, or by default a form whose one field holds it. */
function parsePayload(body: Uint8Array): unknown {
  const text = new TextDecoder().decode(body);
  try {
    return parseJson(text.startsWith("payload=") ? (new URLSearchParams(text).get("payload") ?? "") : text);
  } catch {
    return undefined;
  }
}
