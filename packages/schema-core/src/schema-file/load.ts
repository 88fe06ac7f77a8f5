import { nearest } from "@toolrail/error-shape";
import { checkFormat, problemAt } from "../files/check-format.ts";
import { type Document, readDocument } from "../files/document.ts";
import { invalidFile, toProblem } from "../files/problems.ts";
import type { Loaded, Source } from "../interfaces.ts";
import { nameTools } from "../names.ts";
import type { Tool } from "../tool.ts";
import { curate } from "./curate.ts";
import { declaredToTool, EntryFault } from "./declared-tool.ts";
import { curatedTool, declaredTool, type Service } from "./format.ts";
import { readSchemaFile } from "./read.ts";

/** Loads the document that a schema file points to, with that file's settings. It does not throw. */
export type Importer = (file: string, service: Service) => Promise<Loaded>;

/** The importers for the keys of a schema file that take tools from elsewhere. */
export type Importers = { openapi?: Importer };

/** A source for JSON and YAML files: `load` gets the parsed file, and whatever it throws becomes a problem. */
export function documentSource(load: (document: Document) => Promise<Loaded>): Source {
  return {
    load: (file) =>
      readDocument(file)
        .then(load)
        .catch((error: unknown) => ({ tools: [], files: [], problems: [toProblem(error, file)] })),
  };
}

/** The tools of a schema file. A bad entry is reported and costs only its own tool; a bad file throws. */
export async function loadSchemaFile(document: Document, importers: Importers = {}): Promise<Loaded> {
  const { tools: entries, ...service } = await readSchemaFile(document);
  const { namespace, openapi } = service;
  const refuse = async (key: string, message: string) => invalidFile(await problemAt(document, [key], message));
  if (openapi && !importers.openapi) throw await refuse("openapi", "needs @toolrail/openapi-adapter as an importer");
  if (!openapi && !service.base_url) throw await refuse("base_url", "is required");

  const imported = openapi ? await importers.openapi?.(openapi, service) : undefined;
  const tools = new Map(imported?.tools.map((tool) => [tool.name, tool]));
  const problems = [...(imported?.problems ?? [])];
  const ids = Object.keys(entries);
  const names = nameTools(
    namespace,
    ids.map((id) => ({ id, identity: id })),
  );

  const toTool = async (id: string, name: string): Promise<Tool> => {
    const part = { path: ["tools", id], value: entries[id] };
    const original = tools.get(name);
    if (original) return curate(original, await checkFormat(curatedTool, document, part));
    if (imported && !(service.base_url && Object.hasOwn(part.value ?? {}, "path"))) {
      const meant = nearest(name, tools.keys())?.slice(namespace.length + 1);
      throw new EntryFault([], `is not an operation of the document${meant ? `; did you mean ${meant}?` : ""}`);
    }
    const entry = await checkFormat(declaredTool, document, part);
    return curate(declaredToTool(name, entry, service), entry);
  };

  for (const [index, id] of ids.entries()) {
    const name = names[index] ?? id;
    try {
      tools.set(name, await toTool(id, name));
    } catch (error) {
      // Without its entry an imported tool could lose a safety setting, such as its effect.
      tools.delete(name);
      const isEntryFault = error instanceof EntryFault;
      problems.push(
        isEntryFault
          ? await problemAt(document, ["tools", id, ...error.path], error.message)
          : toProblem(error, document.file),
      );
    }
  }

  return {
    namespace,
    description: service.description ?? imported?.description ?? "",
    tools: [...tools.values()],
    problems,
    files: openapi ? [...new Set([openapi, ...(imported?.files ?? [])])] : [],
    ...(openapi && { wraps: openapi }),
  };
}
