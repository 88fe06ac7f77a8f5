// Runs oidc-provider, which needs Node 22, and an MCP server that it protects. Clients register themselves.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
// @ts-expect-error The package has no types.
import Provider from "oidc-provider";

const [issuerPort, mcpPort] = process.argv.slice(2).map(Number);
const [issuer, resource] = [`http://127.0.0.1:${issuerPort}`, `http://127.0.0.1:${mcpPort}/mcp`];
const METADATA = "/.well-known/oauth-protected-resource/mcp";

const provider = new Provider(issuer, {
  scopes: ["openid", "offline_access", "tools"],
  clockTolerance: 0,
  rotateRefreshToken: true,
  features: {
    registration: { enabled: true },
    revocation: { enabled: true },
    deviceFlow: { enabled: true },
    resourceIndicators: { getResourceServerInfo: () => ({ scope: "tools", accessTokenTTL: 2 }) },
  },
});
const counts = { issued: 0, refused: 0, revoked: 0 };
provider.on("grant.success", () => counts.issued++);
provider.on("grant.error", () => counts.refused++);
provider.on("grant.revoked", () => counts.revoked++);

/** @type {(method: string, user: string) => object | undefined} */
const answer = (method, user) =>
  ({
    initialize: {
      protocolVersion: "2025-06-18",
      capabilities: { tools: {} },
      serverInfo: { name: "wiki", version: "1" },
    },
    "tools/list": { tools: [{ name: "me", inputSchema: { type: "object" }, annotations: { readOnlyHint: true } }] },
    "tools/call": { content: [], structuredContent: { user } },
  })[method];

const mcp = createServer({ keepAliveTimeout: 65_000 }, async (request, response) => {
  /** @param {unknown} body */
  const reply = (body) => response.setHeader("content-type", "application/json").end(JSON.stringify(body));
  if (request.url === "/counts") return reply(counts);
  if (request.url === METADATA)
    return reply({ resource, authorization_servers: [issuer], scopes_supported: ["tools"] });
  const token = await provider.AccessToken.find(request.headers.authorization?.slice("Bearer ".length));
  const challenge = `Bearer resource_metadata="${new URL(METADATA, resource)}"`;
  if (token?.aud !== resource) return response.writeHead(401, { "www-authenticate": challenge }).end();
  if (request.method !== "POST") return response.writeHead(405).end();
  const { id, method } = Object(await json(request));
  return id === undefined
    ? response.writeHead(202).end()
    : reply({ jsonrpc: "2.0", id, result: answer(method, token.accountId) });
});
mcp.listen(mcpPort, "127.0.0.1", () => provider.listen(issuerPort, "127.0.0.1"));
