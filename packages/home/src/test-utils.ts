import type { Home } from "./index.ts";

export { homeWith } from "@toolrail/testing/home";

export const documentWith = (more = {}) => ({
  openapi: "3.1.0",
  info: { title: "Acme Billing REST API v2" },
  servers: [{ url: "/api" }],
  security: [{ key: [] }],
  components: { securitySchemes: { key: { type: "apiKey", in: "header", name: "X-Key" } } },
  paths: { "/a": { get: { operationId: "a" } } },
  ...more,
});
export const SCHEMA_FILE =
  "# mine\nnamespace: own\nbase_url: http://127.0.0.1:1\ntools:\n  ping: { description: Ping, method: GET, path: / }\n";

export async function names(home: Home): Promise<string[] | undefined> {
  const listed = await home.gateway.list({});
  return listed.ok ? listed.data?.map(({ name }) => name) : undefined;
}
