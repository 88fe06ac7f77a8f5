import { ToolrailError, toFailure } from "@toolrail/error-shape";
import type { HomeSignIn } from "@toolrail/home";
import { type Context, Hono } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { html } from "hono/html";
import { tokenAudiences } from "../guards/auth.ts";
import type { Open, Services } from "../services.ts";

const CALLBACK = "/connect/callback";
const TICKET = "toolrail_sign_in";

const STATUS: Record<string, 400 | 403 | 404> = { LOGIN_FAILED: 400, FORBIDDEN: 403, NOT_FOUND: 404 };

type Markup = ReturnType<typeof html>;

/** The page on which a caller's person connects an account. */
export const connectLink = (url: string, namespace: string, caller: string) =>
  `${url}/connect?${new URLSearchParams({ namespace, caller })}`;

/** Starts an OAuth sign-in that only this browser can finish, and returns the address that it must go to. */
export async function beginSignIn(c: Context, { home, url }: Services, target: Parameters<HomeSignIn["begin"]>[0]) {
  const started = await (await home.signIn()).begin(target, url + CALLBACK);
  setCookie(c, TICKET, started.ticket, { ...cookieOptions(url), maxAge: 600 });
  return started.url;
}

function cookieOptions(url: string) {
  const { pathname, protocol } = new URL(url + CALLBACK);
  return { path: pathname, httpOnly: true, sameSite: "Lax", secure: protocol === "https:" } as const;
}

/**
 * The pages on which a caller's person connects an account. A link grants nothing: the person shows a token,
 * and a cookie then ties the sign-in to that browser, so that nobody else can finish it.
 */
export function connectRoutes(services: Services): Hono<Open> {
  const { home, access, auth, url, log } = services;
  const app = new Hono<Open>();
  home.offerLoginLinks((namespace, caller) => connectLink(url, namespace, caller));

  /** The same refusal is given for every namespace without a link, since the visitor is not yet authenticated. */
  async function findTarget(c: Context) {
    const { namespace = "", caller = "" } = c.req.query();
    const target = await (await home.signIn()).find(namespace, caller).catch(() => undefined);
    if (target?.auth.per_caller && caller) return target;
    throw new ToolrailError("NOT_FOUND", "There is nothing to connect at this link", "Ask your agent for a new one.");
  }

  /** Whether a visitor with this token may choose the account of `caller`. */
  async function mayConnect(caller: string, token = ""): Promise<boolean> {
    if (await access.hasPersonToken(caller)) return access.isPersonToken(caller, token);
    if (!token) return !auth && (await access.local()).caller === caller;
    return (await access.identify(token, tokenAudiences(url)))?.caller === caller;
  }

  function connected(c: Context, login: { namespace: string; caller?: string }) {
    log("info", "account_connected", login);
    return page(
      c,
      "Connected",
      html`<p>${login.caller ?? "Every caller"} can now use ${login.namespace}. You can close this page.</p>`,
    );
  }

  app.get("/connect", async (c) => {
    const { namespace, caller, auth: entry } = await findTarget(c);
    const keyLabel = `Your ${entry.type === "basic" ? "user:password" : "API key"} for ${namespace}`;
    const hasOwnToken = await access.hasPersonToken(caller);
    const tokenLabel = hasOwnToken ? "Your personal Toolrail token" : `The Toolrail token of ${caller}`;
    const form = html`<p>The agent of ${caller} will act with the account that you connect.</p>
      <form method="post">
        ${(auth || hasOwnToken) && secretField("token", tokenLabel)}
        ${entry.type !== "oauth2" && secretField("key", keyLabel)}
        <button>Continue</button>
      </form>`;
    return page(c, `Connect ${namespace}`, form);
  });

  app.post("/connect", async (c) => {
    const target = await findTarget(c);
    const form = new URLSearchParams(await c.req.text());
    if (!(await mayConnect(target.caller, form.get("token")?.trim()))) {
      const message = `This link is for ${target.caller}, and that is not their token`;
      throw new ToolrailError("FORBIDDEN", message, "Nothing was stored. Use the link that your own agent gave you.");
    }
    const signIn = await home.signIn();
    if (target.auth.type !== "oauth2") return connected(c, await signIn.saveKey(target, form.get("key") ?? ""));
    return c.redirect(await beginSignIn(c, services, target), 303);
  });

  app.get(CALLBACK, async (c) => {
    const ticket = getCookie(c, TICKET);
    deleteCookie(c, TICKET, cookieOptions(url));
    return connected(c, await (await home.signIn()).finish(ticket, new URL(c.req.url).searchParams));
  });

  app.onError((thrown, c) => {
    const { code, message, next_step } = toFailure(thrown).error;
    const status = STATUS[code];
    log(status ? "warn" : "error", "connect_failed", { code, message, address: c.env.address });
    c.status(status ?? 500);
    // Other errors may quote the home's files.
    const text = status ? `${message}. ${next_step}` : "Something failed. Ask a person to look at the server's log.";
    return page(c, "Not connected", html`<p>${text}</p>`);
  });
  return app;
}

function secretField(name: string, label: string): Markup {
  return html`<p><label>${label}<br><input name="${name}" type="password" autocomplete="off" size="48" required></label></p>`;
}

function page(c: Context, title: string, body: Markup) {
  c.header("content-security-policy", "default-src 'none'; frame-ancestors 'none'");
  c.header("cache-control", "no-store");
  c.header("referrer-policy", "same-origin");
  return c.html(html`<!doctype html>
    <html lang="en">
      <meta name="viewport" content="width=device-width">
      <title>${title}</title>
      <h1>${title}</h1>
      ${body}
    </html>`);
}
