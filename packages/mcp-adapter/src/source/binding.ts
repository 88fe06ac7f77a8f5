import { ToolrailError } from "@toolrail/error-shape";
import type { Auth, Credentials, Tls } from "@toolrail/schema-core";
import { variablesOf } from "@toolrail/schema-core/http";
import type { McpPart, McpServer, McpService, McpValue } from "./format.ts";

const DEFAULT_TIMEOUT_SECONDS = 60;

/** The settings for connecting to a server. They name variables and hold no secrets. */
export type ServerSettings = {
  server: McpServer;
  auth: Auth[];
  headers?: Record<string, string>;
  tls?: Tls;
  timeout_seconds: number;
};

/** How a tool of another MCP server is run. `tool` is that server's name for it, and `request` replaces tools/call. */
export type McpBinding = ServerSettings & {
  kind: "mcp";
  base_url: string;
  tool: string;
  request?: string;
  awaits_login?: true;
};

export function toServerSettings({
  namespace,
  mcp,
  auth = [],
  headers,
  tls,
  timeout_seconds,
}: McpService): ServerSettings {
  if (!mcp) throw new ToolrailError("INVALID_FILE", `${namespace} names no MCP server`, "Give its schema file mcp.");
  return {
    server: mcp,
    auth,
    ...(headers && { headers }),
    ...(tls && { tls }),
    timeout_seconds: timeout_seconds ?? DEFAULT_TIMEOUT_SECONDS,
  };
}

/** The URL or the command, with each variable by its name. */
export function addressOf(server: McpServer): string {
  const words = "url" in server ? [server.url] : [server.command, ...server.args];
  return words.map((word) => textOf(word, (variable) => `$${variable}`)).join(" ");
}

export function variablesIn({ server, auth }: ServerSettings): string[] {
  const values = "url" in server ? [server.url] : [...server.args, ...Object.values(server.env)];
  const own = values.flatMap(partsOf).flatMap((value) => (typeof value === "string" ? [] : value.$env));
  return [...new Set([...own, ...auth.flatMap(variablesOf)])];
}

export function textOf(value: McpValue, credentials: Credentials): string {
  return partsOf(value)
    .map((part) => (typeof part === "string" ? part : (credentials(part.$env) ?? "")))
    .join("");
}

const partsOf = (value: McpValue): McpPart[] => (typeof value === "object" && "$join" in value ? value.$join : [value]);

/**
 * Returns the variables' values, and any parts of them that a server might echo separately. Throws if one is not set.
 */
export function secretsOf(settings: ServerSettings, credentials: Credentials): string[] {
  return variablesIn(settings).flatMap((variable) => {
    const value = credentials(variable)?.trim();
    if (!value) throw new ToolrailError("TOOL_DISABLED", `${variable} is not set`, `Ask a person to set ${variable}.`);
    const password = /:\/\/[^/:@]*:([^/@]+)@/.exec(value)?.slice(1) ?? [];
    const flagValue = /^--?[\w-]+=(.+)/.exec(value)?.slice(1) ?? [];
    const tokens = (value.match(/[\w-]{12,}/g) ?? []).filter((word) => /\d/.test(word));
    return [value, ...password, ...flagValue, ...tokens];
  });
}
