import type { Adapter } from "../adapter.ts";
import { problemAt } from "../files/check-format.ts";
import { type Document, parseDocument, readDocument } from "../files/document.ts";
import { invalidFile, toProblem } from "../files/problems.ts";
import type { Loaded, Source } from "../interfaces.ts";
import { applyEntries } from "./entries.ts";
import type { Service } from "./format.ts";
import { readPrompts } from "./prompts.ts";
import { findAdapter, readSchemaFile } from "./read.ts";

/** Loads the document that a schema file points to, with that file's settings. */
export type Importer = Adapter["importer"];

/** A source for JSON and YAML files: `load` gets the parsed file, and whatever it throws becomes a problem. */
export function documentSource(load: (document: Document) => Promise<Loaded>): Source {
  return {
    load: (file, text) =>
      (text === undefined ? readDocument(file) : parseDocument(text, file))
        .then(load)
        .catch((error: unknown) => ({ tools: [], files: [], problems: [toProblem(error, file)] })),
  };
}

/**
 * Loads the tools of a schema file, which may use the key of one of `adapters`. A bad entry is reported and costs only
 * its own tool. A bad file throws `INVALID_FILE`.
 *
 * @example
 * const { tools, problems } = await loadSchemaFile(await readDocument("shop.yaml"));
 */
export async function loadSchemaFile(document: Document, adapters: readonly Adapter[] = []): Promise<Loaded> {
  const { tools: entries, prompts: promptEntries = {}, ...service } = await readSchemaFile(document, adapters);
  const { namespace } = service;
  const { adapter, path } = findAdapter(service, adapters);
  const conflict = findConflict(service, adapter, adapters);
  if (conflict) throw invalidFile(await problemAt(document, [conflict.key], conflict.message));

  const imported = await adapter?.importer(path ?? document.file, service);
  // When a server has not answered, every entry would be reported as unknown, which would hide the cause.
  const known = adapter?.live && imported?.tools.length === 0 ? {} : entries;
  const { problems, ...curated } = await applyEntries(document, service, known, imported?.tools);
  const { prompts, problems: promptProblems } = await readPrompts(document, namespace, promptEntries);

  return {
    namespace,
    description: service.description ?? imported?.description ?? "",
    ...curated,
    ...(prompts.length > 0 && { prompts }),
    problems: [...(document.warnings ?? []), ...(imported?.problems ?? []), ...problems, ...promptProblems],
    files: [...new Set([path ?? [], imported?.files ?? []].flat())],
    ...(path && { wraps: path }),
  };
}

/** The first key that is missing, or that does not go with the file's source. */
function findConflict(service: Service, chosen: Adapter | undefined, adapters: readonly Adapter[]) {
  const isSet = (key: string) => Reflect.get(service, key) !== undefined;
  if (!chosen && !service.base_url) return { key: "base_url", message: "is required" };
  for (const { key, settings = {} } of adapters.filter((each) => each !== chosen)) {
    if (isSet(key))
      return { key, message: `cannot stand beside ${chosen?.key}: a file takes its tools from one place` };
    const setting = Object.keys(settings).find(isSet);
    if (setting) return { key: setting, message: `is only for ${key}` };
  }
  const unsupported = chosen?.unsupportedKeys?.(service).find(isSet);
  return unsupported && { key: unsupported, message: `does not apply to this source; see ${chosen?.key}'s own keys` };
}
