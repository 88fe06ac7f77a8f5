import { dirname } from "node:path";
import { type Document, loadSchemaFile, parseDocument } from "@toolrail/schema-core";
import { DOCUMENT_KEYS, readSchemaFile, readText, withLineFeeds } from "@toolrail/schema-core/files";
import { isScalar, parseDocument as parseYaml, Document as YamlDocument } from "yaml";
import type { CatalogContext } from "../context.ts";
import type { Access } from "../locate.ts";
import { importers } from "../source.ts";
import { requireConsent } from "./consent.ts";
import { type Draft, withOwnVariable } from "./draft.ts";
import type { AddOptions } from "./options.ts";
import { yamlText } from "./yaml-text.ts";

/** A copy of a person's schema file, comments and all, whose paths still hold from the catalog. */
export async function draftFromSchemaFile(
  context: CatalogContext,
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
    ...Object.fromEntries(DOCUMENT_KEYS.map((key) => [key, given[key]])),
    trust_hints: given.mcp && options.trustHints,
    auth: options.authEnv && withOwnVariable(given.auth ?? [], options),
    tls: (given.tls || access.tls) && { ...given.tls, ...access.tls },
  };
  const set = (path: string[], value: unknown) => {
    // A scalar that is changed in place keeps its comment.
    const isInPlace = isScalar(yaml.getIn(path, true)) && typeof value !== "object";
    yaml.setIn(path, isInPlace ? value : yaml.createNode(value));
  };
  for (const [key, value] of Object.entries(changes)) if (value) set([key], value);
  if (given.mcp && "cwd" in given.mcp) set(["mcp", "cwd"], given.mcp.cwd);

  const schemaText = yamlText(yaml);
  const { value, doubt } = await parseDocument(schemaText, dirname(file));
  // Faults are reported with the lines of the person's own file.
  const copy = { ...original, value, doubt };
  const service = await readSchemaFile(copy);
  if (!service.mcp) return { service, schemaText, loaded: await loadSchemaFile(copy, importers), notes: [] };

  await requireConsent(file, [{ service }], options);
  const { askServer } = await import("../mcp-listing.ts");
  const { draftFromListing } = await import("./from-mcp-server.ts");
  return draftFromListing(context, { schemaText, schema: copy, service }, await askServer(context, service));
}
