import { createHash, randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { type Recorded, type Reply, serve } from "./serve.ts";

type Grant = { user: string; refresh?: string; isRevoked?: boolean };

/**
 * A strict authorization server with an API behind it. Refresh tokens rotate, and sending one twice revokes the grant.
 * The user who signs in is `state.user`. Every token starts with `secret-`.
 */
export async function serveIssuer() {
  const state = { user: "ann", seconds: 3600, isDown: false, refreshes: 0, reuses: 0 };
  const codes = new Map<string, { user: string; challenge: string | null }>();
  const tokens = new Map<string, { grant: Grant; expiresAt: number }>();
  const grants = new Map<string, Grant>();
  const notes: { id: number; author: string }[] = [];
  const refuse = (error: string, error_description = ""): Reply => ({
    status: 400,
    json: { error, error_description },
  });

  function issue(grant: Grant): Reply {
    const [access_token, refresh_token] = [`secret-${randomUUID()}`, `secret-${randomUUID()}`];
    tokens.set(access_token, { grant, expiresAt: Date.now() + state.seconds * 1000 });
    grants.set(refresh_token, Object.assign(grant, { refresh: refresh_token }));
    const id_token = `e30.${Buffer.from(JSON.stringify({ sub: grant.user })).toString("base64url")}.x`;
    return { json: { access_token, refresh_token, id_token, expires_in: state.seconds } };
  }

  async function token(form: URLSearchParams): Promise<Reply> {
    const [code, refresh] = [form.get("code") ?? "", form.get("refresh_token")];
    if (state.isDown) return { status: 503, body: `${form}` };
    if (form.has("device_code")) return issue({ user: state.user });
    if (refresh === null) {
      const started = codes.get(code);
      codes.delete(code);
      const challenge = createHash("sha256")
        .update(`${form.get("code_verifier")}`)
        .digest("base64url");
      return started?.challenge === challenge ? issue({ user: started.user }) : refuse("invalid_grant", code);
    }
    await sleep(20);
    const grant = grants.get(refresh);
    if (grant && grant.refresh !== refresh) Object.assign(state, { reuses: state.reuses + 1 });
    if (grant && grant.refresh !== refresh) grant.isRevoked = true;
    if (!grant || grant.isRevoked) return refuse("invalid_grant", refresh);
    state.refreshes++;
    return issue(grant);
  }

  function api({ method, url, headers }: Recorded): Reply {
    const found = tokens.get(headers.authorization?.slice("Bearer ".length) ?? "");
    if (!found || found.grant.isRevoked || found.expiresAt < Date.now()) return { status: 401 };
    const author = found.grant.user;
    if (url === "/me") return { json: { user: author, echo: headers.authorization } };
    if (method === "POST") notes.push({ id: notes.length + 1, author });
    const note = method === "DELETE" ? notes.pop() : notes.at(-1);
    return note ? { status: method === "POST" ? 201 : 200, json: note } : { status: 404 };
  }

  const server = await serve((request) => {
    const { pathname, searchParams: query } = new URL(request.url, "http://issuer");
    if (pathname === "/token") return token(new URLSearchParams(request.body));
    if (pathname === "/device") {
      const codes = { device_code: "secret-device", user_code: "ABCD" };
      return { json: { ...codes, verification_uri: "http://127.0.0.1/device", expires_in: 60, interval: 0.01 } };
    }
    if (pathname !== "/authorize") return api(request);
    const code = `secret-${randomUUID()}`;
    codes.set(code, { user: state.user, challenge: query.get("code_challenge") });
    return {
      status: 302,
      headers: { location: `${query.get("redirect_uri")}?code=${code}&state=${query.get("state")}` },
    };
  });

  const { url } = server;
  const urls = { authorization_url: `${url}/authorize`, token_url: `${url}/token` };
  return {
    ...server,
    state,
    notes,
    /** A schema file for the API, with further `auth` settings. */
    schema: (auth = {}) => ({
      namespace: "notes",
      base_url: url,
      auth: { type: "oauth2", flow: "authorization_code", ...urls, client_id: "app", ...auth },
      tools: {
        me: { description: "Who I am", method: "GET", path: "/me" },
        cached: { description: "Who I am, cached", method: "GET", path: "/me", cache_seconds: 60 },
        add: {
          description: "Add a note",
          method: "POST",
          path: "/notes",
          undo: { tool: "remove", args: { id: { $from: "$result.id" } } },
        },
        remove: {
          description: "Remove a note",
          method: "DELETE",
          path: "/notes/{id}",
          params: { id: { type: "integer" } },
        },
      },
    }),
    /** Makes the API refuse every access token so far, before its time. */
    expireTokens: () => tokens.clear(),
    revokeGrants() {
      for (const grant of grants.values()) grant.isRevoked = true;
    },
  };
}
