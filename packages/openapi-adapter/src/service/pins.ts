import type { Operation } from "../document/operations.ts";
import type { Json } from "../values.ts";
import { expand, originOf, readServers, type Server, variablesIn } from "./servers.ts";

/** The origins that a document's operations use, the main one first, with the defaults of their variables. */
export function originsToPin(root: Json, operations: Operation[], documentUrl?: string) {
  const { main, servers } = readServers(root, operations, { documentUrl });
  const all = [...new Set([main, ...servers])];
  const conflicting = conflictingVariables(all);
  const templated = new Set(all.filter((server) => keepsTemplate(server, conflicting)));
  const origins = all.flatMap((server) => (templated.has(server) ? server.template : (server.origin ?? [])));
  const variables = [...templated].flatMap(({ template, defaults }) =>
    Object.entries(defaults).filter(([name]) => variablesIn(template).includes(name)),
  );
  return { origins: [...new Set(origins)], server_variables: Object.fromEntries(variables), main };
}

/** Variables that servers give different defaults. Pinning one would override them all with a single value. */
function conflictingVariables(servers: Server[]): Set<string> {
  const entries = servers.flatMap(({ defaults }) => Object.entries(defaults));
  const last = new Map(entries);
  return new Set(entries.filter(([name, value]) => last.get(name) !== value).map(([name]) => name));
}

function keepsTemplate({ origin, template, defaults, unset }: Server, conflicting: Set<string>): boolean {
  const names = variablesIn(template);
  if (unset) return /^(https?:\/\/|\{)[^@]*$/i.test(template);
  if (!origin || names.length === 0 || names.some((name) => conflicting.has(name))) return false;
  return originOf(expand(template, defaults)) === origin;
}
