import { join } from "node:path";
import { serviceBinary } from "./service-binary.ts";
import { freePort, runService } from "./service-process.ts";

/** What the token endpoint has done so far. */
export type GrantCounts = { issued: number; refused: number; revoked: number };

/**
 * Starts oidc-provider on loopback, with an MCP server at `url` whose tool `me` names the user. Access tokens last two
 * seconds. Refresh tokens rotate, and sending one twice revokes the grant.
 */
export async function startProtectedMcp() {
  const [issuerPort, mcpPort] = [String(await freePort()), String(await freePort())];
  const stop = await runService({
    command: [serviceBinary("node"), join(import.meta.dirname, "oidc-server.mjs"), issuerPort, mcpPort],
    sandbox: { cwd: import.meta.dirname, env: {} },
    signal: "KILL",
    isUp: async (signal) => (await fetch(`http://127.0.0.1:${issuerPort}/jwks`, { signal })).ok,
  });
  const counts = async () => (await (await fetch(`http://127.0.0.1:${mcpPort}/counts`)).json()) as GrantCounts;
  return { url: `http://127.0.0.1:${mcpPort}/mcp`, counts, stop };
}

/** Goes through oidc-provider's pages as `user`, sending each form until a page has none. */
export async function consent(address: string, user: string): Promise<void> {
  const cookies = new Map<string, string>();
  let [url, body]: [string | undefined, URLSearchParams?] = [address];
  while (url) {
    const headers = { cookie: [...cookies.values()].join("; ") };
    const response: Response = await fetch(url, { method: body ? "POST" : "GET", body, headers, redirect: "manual" });
    for (const [pair = ""] of response.headers.getSetCookie().map((header) => header.split(";")))
      cookies.set(pair.slice(0, pair.indexOf("=")), pair);
    const page = await response.text();
    if (response.status >= 400) throw new Error(`${url} answered ${response.status}: ${page}`);
    const action = /<form[^>]* action="([^"]+)"/.exec(page)?.[1];
    const hidden = [...page.matchAll(/type="hidden" name="(\w+)" value="([^"]*)"/g)].map(([, name, value]) => [
      name,
      value,
    ]);
    body = action ? new URLSearchParams({ ...Object.fromEntries(hidden), login: user, password: "any" }) : undefined;
    const next = response.headers.get("location") ?? action;
    url = next && new URL(next, url).href;
  }
}
