import { credentialUses } from "@toolrail/catalog";
import { createGateway, type GatewayOptions } from "@toolrail/gateway";
import { type Host, type Loops, openLoops } from "@toolrail/loop-runtime";
import { CALLER_TOKENS, LOOP_CALLER } from "@toolrail/schema-core/catalog";
import { SECRET_KEY } from "@toolrail/schema-core/secrets";
import type { Parts } from "../parts.ts";
import { keyVariable } from "../settings/models-format.ts";
import { DATABASE_URL, type Environment } from "../settings/variables.ts";

const OWN_CREDENTIALS = [...Object.values(CALLER_TOKENS), DATABASE_URL, SECRET_KEY];

export function homeLoops(parts: Parts, wiring: GatewayOptions, agentFor: Host["agentFor"]): Loops {
  return openLoops(loopHost(parts, wiring, agentFor));
}

export function loopHost(parts: Parts, wiring: GatewayOptions, agentFor: Host["agentFor"]): Host {
  return {
    folder: parts.paths.loops,
    // Each read gets new in-memory stores, because a check fails until the goal is met and must not trip the repeat
    // guard.
    read: (request, signal) => createGateway(wiring).read(request, { caller: LOOP_CALLER, signal }),
    agentFor,
    credentials: () => collectCredentials(parts),
    secrets: () => parts.currentVariables().envFile().possibleSecrets,
    privatePaths: () => [parts.paths.root, parts.paths.env],
  };
}

/**
 * The credentials to hide from a loop's processes: Toolrail's own, those named in config.yaml and the catalog, and all
 * of `.env` except the proxy settings, which agents need.
 */
async function collectCredentials(parts: Parts): Promise<Environment> {
  const { index, config } = parts;
  // These values are only masked, so an invalid line is no reason to stop.
  const { getIfValid: credentials, envFile } = parts.currentVariables();
  const inFile = envFile().names.filter((name) => !/_proxy$/i.test(name));
  const { models, callers, webhooks, temporal, server } = await config();
  const keys = [...Object.values(models).map(keyVariable), temporal.key_env, server.notify?.url_env].filter(
    (name) => name !== undefined,
  );
  const tokens = Object.values(callers).flatMap(({ token_env = [], person_token_env = [] }) =>
    [token_env, person_token_env].flat(),
  );
  const secrets = Object.values(webhooks).map(({ secret_env }) => secret_env);
  const names = [...OWN_CREDENTIALS, ...keys, ...tokens, ...secrets, ...inFile];
  for (const { name: namespace, tools: limit } of await index.namespaces()) {
    const tools = await index.list({ namespace, limit });
    const required = new Set(tools.flatMap(({ requires = [] }) => requires));
    names.push(...required, ...credentialUses(tools, credentials).map(({ variable }) => variable));
  }
  return Object.fromEntries(names.map((name) => [name, credentials(name)]));
}
