import { ToolrailError } from "@toolrail/error-shape";
import type { Auth, Credentials, Tls } from "@toolrail/schema-core";
import { variablesOf } from "@toolrail/schema-core/http";
import type { McpServer, McpService, McpValue } from "./format.ts";

const DEFAULT_TIMEOUT_SECONDS = 60;

/** A server, and all that it takes to reach it. It names variables and holds no secret. */
export type Reach = {
  server: McpServer;
  auth: Auth[];
  headers?: Record<string, string>;
  tls?: Tls;
  timeout_seconds: number;
};

/** How a tool of another MCP server is run. `tool` is that server's name for it. */
export type McpBinding = Reach & { kind: "mcp"; base_url: string; tool: string };

export function reachOf({ namespace, mcp, auth = [], headers, tls, timeout_seconds }: McpService): Reach {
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
  return words.map((word) => (typeof word === "string" ? word : `$${word.$env}`)).join(" ");
}

export function variablesIn({ server, auth }: Reach): string[] {
  const values = "url" in server ? [server.url] : [...server.args, ...Object.values(server.env)];
  const own = values.flatMap((value) => (typeof value === "string" ? [] : value.$env));
  return [...new Set([...own, ...auth.flatMap(variablesOf)])];
}

export function textOf(value: McpValue, credentials: Credentials): string {
  return typeof value === "string" ? value : (credentials(value.$env) ?? "");
}

/** The variables' values, and the parts of them that a server might repeat alone. Throws if one is not set. */
export function secretsOf(reach: Reach, credentials: Credentials): string[] {
  return variablesIn(reach).flatMap((variable) => {
    const value = credentials(variable)?.trim();
    if (!value) throw new ToolrailError("TOOL_DISABLED", `${variable} is not set`, `Ask a person to set ${variable}.`);
    const password = /:\/\/[^/:@]*:([^/@]+)@/.exec(value)?.slice(1) ?? [];
    const flagValue = /^--?[\w-]+=(.+)/.exec(value)?.slice(1) ?? [];
    const tokens = (value.match(/[\w-]{12,}/g) ?? []).filter((word) => /\d/.test(word));
    return [value, ...password, ...flagValue, ...tokens];
  });
}
