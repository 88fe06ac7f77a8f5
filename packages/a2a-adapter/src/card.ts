import { AgentCard } from "@a2a-js/sdk";
import { type Context, modelTools } from "@toolrail/gateway";
import type { A2aOptions } from "./options.ts";

export const VERSIONS = ["1.0", "0.3"];
const MODES = ["application/json", "text/plain"];

/** The card for one caller. Without a context it is the public one, which says nothing of the catalog. */
export async function buildCard(
  { gateway, loops, url, version = "0.0.0" }: A2aOptions,
  context: Context | undefined,
): Promise<AgentCard> {
  const found = context && (await gateway.namespaces(context));
  const namespaces = (found?.ok && found.data) || [];
  const offered = (context && (await loops?.list(context.caller ?? "local"))) || [];

  const verbs = modelTools.map(({ name, input, description }) => ({
    id: name,
    name,
    description: `${description(namespaces).replace(/ APIs: none yet\.$/, "")} Send a data part with "skill": "${name}" and: ${Object.keys(input.properties).join(", ")}.`,
    tags: ["toolrail"],
  }));
  const apis = namespaces.map(({ name, description, tools }) => ({
    id: `api:${name}`,
    name,
    description: `${description.slice(0, 300) || name} (${tools} tools, reached with search and call)`,
    tags: ["api", name],
    examples: [JSON.stringify({ skill: "search", namespace: name })],
  }));
  const runs = offered.map(({ name, description }) => ({
    id: `loop:${name}`,
    name,
    description,
    tags: ["loop"],
    examples: [JSON.stringify({ skill: `loop:${name}` })],
  }));

  return AgentCard.fromJSON({
    name: "Toolrail",
    description: "Searches a catalog of API tools and calls them safely",
    version,
    supportedInterfaces: VERSIONS.map((protocolVersion) => ({ url, protocolBinding: "JSONRPC", protocolVersion })),
    capabilities: { streaming: true, pushNotifications: false, extendedAgentCard: true },
    securitySchemes: { bearer: { httpAuthSecurityScheme: { scheme: "Bearer" } } },
    securityRequirements: [{ schemes: { bearer: { list: [] } } }],
    defaultInputModes: MODES,
    defaultOutputModes: MODES,
    skills: [...verbs, ...apis, ...runs],
  });
}
