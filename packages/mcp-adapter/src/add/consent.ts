import { basename } from "node:path";
import type { AddOptions } from "@toolrail/schema-core";
import { consentRequired, quoteWord } from "@toolrail/schema-core/files";
import { credentialSource, variablesOf } from "@toolrail/schema-core/http";
import type { McpService, McpValue } from "../source/format.ts";

/** An MCP server that a file names. `secrets` are the variables whose values come from that file too. */
type NamedServer = { service: McpService; secrets?: ReadonlyMap<string, string> };

/** The file names that MCP clients use. Whoever adds one expects servers, while any other file may look like an API's document. */
const NAMED_FOR_SERVERS = /^(\.?mcp([_-]?(config|servers|settings))?|claude_desktop_config)\.json$/i;

/** Listing a server's tools starts its program, or sends it the user's variables, so a person is shown first. */
export async function requireConsent(file: string, servers: NamedServer[], options: AddOptions): Promise<void> {
  const actions = servers.flatMap((server) => describeAction(server, options));
  if (actions.length === 0) return;
  if (options.confirm ? (await options.confirm({ file, actions })) === true : NAMED_FOR_SERVERS.test(basename(file)))
    return;
  throw consentRequired(file, actions);
}

function describeAction({ service: { mcp, auth = [] }, secrets }: NamedServer, { authEnv }: AddOptions): string[] {
  if (!mcp) return [];
  if ("command" in mcp) {
    const settings = Object.entries(mcp.env).map(([name, value]) => `${shown(name)}=${shown(value)}`);
    return [`run ${[...settings, ...[mcp.command, ...mcp.args].map(shown)].join(" ")}`];
  }
  const host = typeof mcp.url === "string" ? new URL(mcp.url).origin : shown(mcp.url);
  const describeSending = (variables: (string | undefined)[], to: string) => {
    const own = variables.filter(
      (variable) => variable && !credentialSource(variable) && variable !== authEnv && !secrets?.has(variable),
    );
    return own.length > 0 ? [`send your ${own.join(" and ")} to ${to}`] : [];
  };
  return auth.flatMap((way) => {
    if (way.type !== "oauth2") return describeSending(variablesOf(way), host);
    const client = describeSending([way.client_id_env, way.client_secret_env], new URL(way.token_url).origin);
    return [...client, ...describeSending([way.env], host)];
  });
}

/** Shows a variable by its name. */
function shown(value: McpValue): string {
  if (typeof value === "string") return quoteWord(value);
  return "$join" in value ? value.$join.map(shown).join("") : `$${value.$env}`;
}
