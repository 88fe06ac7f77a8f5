import { parse } from "node:path";
import {
  type Document,
  documentSource,
  type HttpTool,
  type Importer,
  type Loaded,
  nameTools,
  type Problem,
  type Service,
  type Source,
} from "@toolrail/schema-core";
import { toNamespace } from "@toolrail/schema-core/catalog";
import { bundleOpenApi } from "./document/bundle.ts";
import { listOperations, type OperationError } from "./document/operations.ts";
import { type ApiDocument, createApiDocument } from "./document/references.ts";
import { descriptionOf, inspectOpenApi } from "./inspect.ts";
import { withInverses } from "./inverses.ts";
import { destinations } from "./service/destinations.ts";
import { authFor, claimsNoSecurity } from "./service/operation-auth.ts";
import { createToolBuilder } from "./tool.ts";
import { type Json, recordOf, unlessEmpty } from "./values.ts";

// Finding a problem's line number scans the document's paths, so it is done only for this many problems.
const MAX_LOCATED = 100;

const DYNAMIC = "has a $dynamicRef, which is not followed: any value passes there, and the server checks it";

type Report = OperationError & Pick<Problem, "severity">;

/**
 * Loads a local document's tools with the settings of `service`. Without it, the namespace is the file's name and auth
 * is what `inspectOpenApi` derives. Relative references are read from disk, and nothing from the network. An invalid
 * operation is reported and skipped. Throws `INVALID_FILE` for a document that cannot be used.
 *
 * @example
 * const { tools, problems } = await loadOpenApi(await readDocument("pets.yaml"));
 */
export async function loadOpenApi(document: Document, service?: Service): Promise<Loaded> {
  const { value, files, doubts, isDynamic } = await bundleOpenApi(document);
  const settings = service ?? bareService(value, document.file);
  const { tools, reports } = convert(createApiDocument(recordOf(value)), settings);
  const problems = [...(document.warnings ?? []), ...doubts];
  if (document.doubt) problems.push({ severity: "warning", file: document.file, ...document.doubt });
  if (isDynamic) problems.push({ severity: "warning", file: document.file, message: DYNAMIC });
  for (const { severity, at, message } of reports) {
    const line = at.length > 0 && problems.length < MAX_LOCATED ? await document.lineOf(at) : undefined;
    problems.push({ severity, file: document.file, ...(line && { line }), message });
  }
  return { namespace: settings.namespace, description: descriptionOf(value), tools, problems, files };
}

/** Loads the document that a schema file's `openapi` key names. It does not throw. */
export const openApiImporter: Importer = (file, service) =>
  documentSource((document) => loadOpenApi(document, service)).load(file);

/**
 * Loads a document that has no schema file, as a namespace named after the file. It does not throw.
 *
 * @example
 * const { tools, problems } = await openApiSource.load("pets.yaml");
 */
export const openApiSource: Source = documentSource((document) => loadOpenApi(document));

function bareService(value: unknown, file: string): Service {
  const namespace = toNamespace(parse(file).name);
  return { namespace, auth: inspectOpenApi(value, { namespace }).auth };
}

function convert(api: ApiDocument, service: Service): { tools: HttpTool[]; reports: Report[] } {
  const { operations, errors } = listOperations(api);
  const reports = errors.map((error): Report => ({ severity: "error", ...error }));
  const places = destinations(api.root, operations, service);
  const fileWarnings = new Set(places.flatMap(({ warning }) => warning ?? []));
  if (operations.length + errors.length === 0) fileWarnings.add(whyEmpty(api.root));
  // Invalid operations are named too, so that fixing one does not rename any other.
  const names = nameTools(
    service.namespace,
    operations.map(({ id, method, key }) => ({ id, identity: `${method} ${key}` })),
  );
  const buildTool = createToolBuilder(api, operations, service);
  const isUnsecured = claimsNoSecurity(operations, api.root);
  const uncovered = new Set<string>();

  const tools = operations.flatMap((operation, index) => {
    const { at, method, key } = operation;
    const warn = (message: string) =>
      reports.push({ severity: "warning", at, message: `${method} ${key}: ${message}` });
    const auth = authFor(operation, api.root, service.auth ?? [], isUnsecured);
    if (auth.uncovered) uncovered.add(auth.uncovered);
    let tool: HttpTool | undefined;
    try {
      tool = buildTool(operation, { name: names[index] ?? "", base_url: "", ...places[index], ...auth }, warn);
    } catch (error) {
      reports.push({ severity: "error", at, message: `${method} ${key} was skipped: ${(error as Error).message}` });
    }
    // Exceeding the budget fails the whole document. Definitions were already counted when they were selected.
    api.spend(tool ? api.sizeOf({ ...tool, input: { ...tool.input, $defs: undefined } }) : 0);
    return tool ?? [];
  });
  if (uncovered.size > 0) {
    fileWarnings.add(
      `auth has no entry for ${[...uncovered].join(", or for ")}, so some requests go without credentials`,
    );
  }
  const warnings = [...fileWarnings].map((message): Report => ({ severity: "warning", at: [], message }));
  const creates = names.filter((_, index) => "201" in recordOf(operations[index]?.own.responses));
  return { tools: withInverses(tools, new Set(creates)), reports: [...warnings, ...reports] };
}

export const NO_OPERATIONS = "has no tools: it has no operations under paths";

function whyEmpty(root: Json): string {
  return unlessEmpty(recordOf(root.webhooks ?? root["x-webhooks"]))
    ? "has no tools: it describes only webhooks, which the API sends and nobody calls"
    : NO_OPERATIONS;
}
