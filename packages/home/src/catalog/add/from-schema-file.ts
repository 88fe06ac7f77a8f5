import { dirname } from "node:path";
import { type Document, loadSchemaFile, parseDocument } from "@toolrail/schema-core";
import { readSchemaFile, readText, withLineFeeds } from "@toolrail/schema-core/files";
import { parseDocument as parseYaml, Document as YamlDocument } from "yaml";
import type { Parts } from "../../parts.ts";
import type { Access } from "../locate.ts";
import { importers } from "../source.ts";
import { requireConsent } from "./consent.ts";
import { type Draft, withOwnVariable } from "./draft.ts";
import type { AddOptions } from "./options.ts";

/** A copy of a person's schema file, comments and all, whose paths still hold from the catalog. */
export async function draftFromSchemaFile(
  parts: Parts,
  original: Document,
  access: Access,
  options: AddOptions,
): Promise<Draft> {
  const { file } = original;
  const given = await readSchemaFile(original);
  const text = withLineFeeds(readText(file));
  // JSON's comments are not YAML's.
  const yaml = /^\s*[{/]/.test(text) ? new YamlDocument(original.value) : parseYaml(text, { intAsBigInt: true });
  const changes = {
    namespace: options.namespace,
    base_url: options.baseUrl,
    openapi: given.openapi,
    flowmcp: given.flowmcp,
    trust_hints: given.mcp && options.trustHints,
    auth: options.authEnv && withOwnVariable(given.auth ?? [], options),
    tls: (given.tls || access.tls) && { ...given.tls, ...access.tls },
  };
  for (const [key, value] of Object.entries(changes)) if (value) yaml.set(key, value);
  if (given.mcp && "cwd" in given.mcp) yaml.setIn(["mcp", "cwd"], given.mcp.cwd);

  const schemaText = yaml.toString({ lineWidth: 0 });
  // Faults are reported with the lines of the person's own file.
  const copy = { ...original, value: (await parseDocument(schemaText, dirname(file))).value };
  const service = await readSchemaFile(copy);
  if (!service.mcp) return { service, schemaText, loaded: await loadSchemaFile(copy, importers), notes: [] };

  await requireConsent(file, [{ service }], options);
  const { askServer } = await import("../mcp-listing.ts");
  const { draftFromListing } = await import("./from-mcp-server.ts");
  return draftFromListing(parts, { schemaText, schema: copy, service }, await askServer(parts, service));
}
