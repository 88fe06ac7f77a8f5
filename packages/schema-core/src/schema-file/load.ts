import { problemAt } from "../files/check-format.ts";
import { type Document, parseDocument, readDocument } from "../files/document.ts";
import { invalidFile, toProblem } from "../files/problems.ts";
import type { Loaded, Source } from "../interfaces.ts";
import { applyEntries } from "./entries.ts";
import type { Service } from "./format.ts";
import type { McpServer } from "./mcp-server.ts";
import { readPrompts } from "./prompts.ts";
import { DOCUMENT_KEYS, readSchemaFile } from "./read.ts";

const IMPORTING_KEYS = [...DOCUMENT_KEYS, "mcp"] as const;

/** Loads the document that a schema file points to (for `mcp`, `file` is itself), with its settings. It does not throw. */
export type Importer = (file: string, service: Service) => Promise<Loaded>;

/** The importers for the keys of a schema file that take tools from elsewhere. */
export type Importers = { [Key in (typeof IMPORTING_KEYS)[number]]?: Importer };

/** A source for JSON and YAML files: `load` gets the parsed file, and whatever it throws becomes a problem. */
export function documentSource(load: (document: Document) => Promise<Loaded>): Source {
  return {
    load: (file, text) =>
      (text === undefined ? readDocument(file) : parseDocument(text, file))
        .then(load)
        .catch((error: unknown) => ({ tools: [], files: [], problems: [toProblem(error, file)] })),
  };
}

/** The tools of a schema file. A bad entry is reported and costs only its own tool; a bad file throws. */
export async function loadSchemaFile(document: Document, importers: Importers = {}): Promise<Loaded> {
  const { tools: entries, prompts: promptEntries = {}, ...service } = await readSchemaFile(document);
  const { namespace } = service;
  const refuse = async (key: string, message: string) => invalidFile(await problemAt(document, [key], message));
  const [key, rival] = IMPORTING_KEYS.filter((each) => service[each]);
  if (rival) throw await refuse(rival, `cannot stand beside ${key}: a file takes its tools from one place`);
  if (key && !importers[key]) throw await refuse(key, `needs @toolrail/${key}-adapter as an importer`);
  if (!key && !service.base_url) throw await refuse("base_url", "is required");
  if (service.server_params && key !== "flowmcp") throw await refuse("server_params", "is only for flowmcp; use auth");

  if (service.trust_hints !== undefined && key !== "mcp") throw await refuse("trust_hints", "is only for mcp");
  const misplaced = service.mcp && unusedBy(service.mcp).find((each) => service[each]);
  if (misplaced) throw await refuse(misplaced, "does not apply to this MCP server; see mcp's own keys");

  const path = key === "mcp" ? undefined : key && service[key];
  const imported = key && (await importers[key]?.(path ?? document.file, service));
  // With no word from the server, every entry would be reported as unknown, and hide the cause.
  const known = key === "mcp" && imported?.tools.length === 0 ? {} : entries;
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

function unusedBy(server: McpServer): (keyof Service)[] {
  const ofApis = ["base_url", "origins", "idempotency", "refresh_from"] as const;
  return "url" in server ? [...ofApis] : [...ofApis, "auth", "headers", "tls"];
}
