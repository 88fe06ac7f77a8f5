import { dirname } from "node:path";
import { type Document, parseDocument } from "@toolrail/schema-core";
import { findAdapter, findPaths, readSchemaFile, readText, withLineFeeds } from "@toolrail/schema-core/files";
import { isScalar, parseDocument as parseYaml, Document as YamlDocument } from "yaml";
import { withOwnVariable } from "./auth.ts";
import { type AddContext, type Draft, loadDraft } from "./draft.ts";
import { yamlText } from "./yaml-text.ts";

/** Copies a person's schema file with its comments, and makes its paths absolute so that they hold from the catalog. */
export async function draftSchemaFile(context: AddContext, original: Document): Promise<Draft> {
  const { adapters, host } = context;
  const { file } = original;
  const given = await readSchemaFile(original, adapters);
  const text = withLineFeeds(readText(file));
  // The YAML parser cannot read the comments of a JSON file.
  const yaml = /^\s*[{/]/.test(text) ? new YamlDocument(original.value) : parseYaml(text, { intAsBigInt: true });

  function set(path: string[], value: unknown): void {
    // A scalar that is changed in place keeps its comment.
    const isInPlace = isScalar(yaml.getIn(path, true)) && typeof value !== "object";
    yaml.setIn(path, isInPlace ? value : yaml.createNode(value));
  }
  async function render(changes: object) {
    for (const [key, value] of Object.entries(changes)) if (value) set([key], value);
    const schemaText = yamlText(yaml);
    const { value, doubt } = await parseDocument(schemaText, dirname(file));
    // Errors are reported with the lines of the person's own file.
    return { schemaText, schema: { ...original, value, doubt } };
  }

  for (const [key, field] of findPaths(given, adapters)) {
    const value = Reflect.get(given, key);
    set(field ? [key, field] : [key], field ? value[field] : value);
  }
  const { namespace, baseUrl, authEnv } = host.options;
  const edited = await render({
    namespace,
    base_url: baseUrl,
    auth: authEnv && withOwnVariable(given.auth ?? [], host.options),
    tls: host.tls && { ...given.tls, ...host.tls },
  });
  const service = await readSchemaFile(edited.schema, adapters);
  const { adapter } = findAdapter(service, adapters);
  const detected = adapter?.live && (await adapter.detect?.({ kind: "schema-file", location: file, service }, host));
  const proposal = detected?.proposals[0];
  const { schemaText, schema } = proposal ? await render(proposal.settings) : edited;
  return { ...(await loadDraft(context, schema, proposal)), schemaText };
}
