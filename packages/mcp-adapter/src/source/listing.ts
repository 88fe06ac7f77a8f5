import { ToolrailError } from "@toolrail/error-shape";
import { type AdapterHost, createMasker } from "@toolrail/schema-core";
import { addressOf, secretsOf, toServerSettings } from "./binding.ts";
import { abortable, type Connection, connect, type McpAccess } from "./connection.ts";
import { toFailed } from "./errors.ts";
import type { McpService } from "./format.ts";

const MAX_PAGES = 200;
const MAX_TOOLS = 10_000;

/** A server's name and tools, as plain data. `cut` says why the list may be incomplete. A server that `awaits_login` has not been asked. */
export type Listing = { name: string; tools: unknown[]; cut?: string; has_resources?: true; awaits_login?: true };

/** `listTools` with the credentials that come from sign-ins and programs. Without its sign-in, a server is not asked. */
export async function listWithHost(service: McpService, host: AdapterHost): Promise<Listing> {
  const { server, auth } = toServerSettings(service);
  const credentials = await host.loadCredentials(service.namespace, auth, addressOf(server));
  if (!credentials) return { name: service.namespace, tools: [], awaits_login: true };
  return listTools(service, { credentials, env: host.env });
}

/** Asks a schema file's server for its tools, within `timeout_seconds`, and ends it again. Throws `ToolrailError`. */
export async function listTools(service: McpService, access: McpAccess): Promise<Listing> {
  const settings = toServerSettings(service);
  const secrets = secretsOf(settings, access.credentials);
  const signal = AbortSignal.timeout(settings.timeout_seconds * 1000);
  const connection = connect(settings, access);
  const masker = () => createMasker([...secrets, ...connection.secrets]);
  try {
    const name = await abortable(signal, connection.ready);
    const { tools, resources } = connection.capabilities();
    const pages = resources && !tools ? { tools: [] } : await readPages(connection, signal);
    return JSON.parse(masker().longOnly(JSON.stringify({ name, ...pages, ...(resources && { has_resources: true }) })));
  } catch (thrown) {
    const { error } = toFailed(thrown, { settings, signal, connection, isSent: false, isWrite: false }, masker());
    const next_step = "Check that the server runs with these settings, then try again.";
    throw new ToolrailError(error.code, error.message, next_step, { ...error, next_step });
  } finally {
    await connection.close();
  }
}

async function readPages(connection: Connection, signal: AbortSignal): Promise<Omit<Listing, "name">> {
  let tools: unknown[] = [];
  const seen = new Set<string>();
  for (let cursor: string | undefined; ; ) {
    const page = await connection.request("tools/list", cursor ? { cursor } : {}, signal);
    tools = tools.concat(page.tools ?? []);
    cursor = typeof page.nextCursor === "string" ? page.nextCursor : undefined;
    if (tools.length > MAX_TOOLS) return { tools: tools.slice(0, MAX_TOOLS), cut: `it has over ${MAX_TOOLS} tools` };
    if (!cursor) return { tools };
    if (seen.has(cursor)) return { tools, cut: "the server repeated a cursor" };
    if (seen.add(cursor).size >= MAX_PAGES) return { tools, cut: `it has over ${MAX_PAGES} pages` };
  }
}
