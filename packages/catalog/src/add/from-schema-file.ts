import { dirname } from "node:path";
import { type AddOptions, type Document, parseDocument, type Service } from "@toolrail/schema-core";
import {
  consentRequired,
  findAdapter,
  findPaths,
  quoteWord,
  readSchemaFile,
  readText,
  withLineFeeds,
} from "@toolrail/schema-core/files";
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
  await confirmCommands(file, service, host.options);
  const { adapter } = findAdapter(service, adapters);
  const detected = adapter?.live && (await adapter.detect?.({ kind: "schema-file", location: file, service }, host));
  const proposal = detected?.proposals[0];
  const { schemaText, schema } = proposal ? await render(proposal.settings) : edited;
  return { ...(await loadDraft(context, schema, proposal)), schemaText };
}

/** A credential's `command` runs at the first call, so a person is shown it before the file joins the catalog. */
async function confirmCommands(file: string, { auth = [] }: Service, { confirm }: AddOptions): Promise<void> {
  const actions = auth.flatMap((way) =>
    "command" in way && way.command ? `run ${way.command.map(quoteWord).join(" ")} and send its output to the API` : [],
  );
  if (actions.length > 0 && (await confirm?.({ file, actions })) !== true) throw consentRequired(file, actions);
}
