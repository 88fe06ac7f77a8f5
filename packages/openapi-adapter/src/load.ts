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
import { type Finding, listOperations } from "./document/operations.ts";
import { type Api, openApi } from "./document/references.ts";
import { descriptionOf, inspectOpenApi } from "./inspect.ts";
import { withInverses } from "./inverses.ts";
import { destinations } from "./service/destinations.ts";
import { authFor } from "./service/operation-auth.ts";
import { toolMaker } from "./tool.ts";
import { type Json, recordOf, unlessEmpty } from "./values.ts";

// Each look-up scans the document's paths, and nobody reads further than this.
const MAX_LOCATED = 100;

const DYNAMIC = "has a $dynamicRef, which is not followed: any value passes there, and the server checks it";

type Report = Finding & Pick<Problem, "severity">;

/**
 * A local document's tools, under the settings of `service`. Without one, the namespace is the file's name and auth is
 * what `inspectOpenApi` derives. Relative references are read from disk, and nothing from the network.
 * A bad operation is a problem and costs only itself. Throws `INVALID_FILE` for a document that cannot be used.
 */
export async function loadOpenApi(document: Document, service?: Service): Promise<Loaded> {
  const { value, files, doubts, isDynamic } = await bundleOpenApi(document);
  const settings = service ?? bareService(value, document.file);
  const { tools, reports } = convert(openApi(recordOf(value)), settings);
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

/** Loads a bare document as a namespace named after its file. It does not throw. */
export const openApiSource: Source = documentSource((document) => loadOpenApi(document));

function bareService(value: unknown, file: string): Service {
  const namespace = toNamespace(parse(file).name);
  return { namespace, auth: inspectOpenApi(value, { namespace }).auth };
}

function convert(api: Api, service: Service): { tools: HttpTool[]; reports: Report[] } {
  const { operations, faults } = listOperations(api);
  const reports = faults.map((fault): Report => ({ severity: "error", ...fault }));
  const places = destinations(api.root, operations, service);
  const fileWarnings = new Set(places.flatMap(({ warning }) => warning ?? []));
  if (operations.length + faults.length === 0) fileWarnings.add(whyEmpty(api.root));
  // Broken operations are named too, so that mending one renames no other.
  const names = nameTools(
    service.namespace,
    operations.map(({ id, method, key }) => ({ id, identity: `${method} ${key}` })),
  );
  const makeTool = toolMaker(api, service);
  const uncovered = new Set<string>();

  const tools = operations.flatMap((operation, index) => {
    const { at, method, key } = operation;
    const warn = (message: string) =>
      reports.push({ severity: "warning", at, message: `${method} ${key}: ${message}` });
    const auth = authFor(operation, api.root, service.auth ?? []);
    if (auth.uncovered) uncovered.add(auth.uncovered);
    let tool: HttpTool | undefined;
    try {
      tool = makeTool(operation, { name: names[index] ?? "", base_url: "", ...places[index], ...auth }, warn);
    } catch (error) {
      reports.push({ severity: "error", at, message: `${method} ${key} was skipped: ${(error as Error).message}` });
    }
    // A spent budget costs the whole document. Definitions were paid for as they were chosen.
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

function whyEmpty(root: Json): string {
  return unlessEmpty(recordOf(root.webhooks ?? root["x-webhooks"]))
    ? "has no tools: it describes only webhooks, which the API sends and nobody calls"
    : "has no tools: it has no operations under paths";
}
