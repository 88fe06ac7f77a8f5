import { statSync } from "node:fs";
import { ToolrailError } from "@toolrail/error-shape";
import type { AdapterHost, AddHost, Detected, FreshCopy, Proposal, RefreshRequest } from "@toolrail/schema-core";
import { invalidFile } from "@toolrail/schema-core/files";
import { type FlowMcpInspection, type FlowMcpNamespace, inspectFlowMcp, serverParamVariable } from "./inspect.ts";

const isModule = (path: string) => /\.mjs$/i.test(path);

/** Proposes a namespace for each one in a folder of FlowMCP schemas, or in a single schema. */
export async function detectFlowMcp(path: string, host: AddHost): Promise<Detected | undefined> {
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
  if (!isFolder && !isModule(path)) return undefined;
  const { namespaces, problems } = await inspectFlowMcp(path);
  return {
    proposals: namespaces.map((found) => propose(found, isFolder ? found.folder : path, host)),
    problems: namespaces.length > 0 ? problems : problems.filter(({ file }) => isModule(file)),
  };
}

/** The schema file pins the hosts and variables that the namespace's code may use. */
function propose(found: FlowMcpNamespace, source: string, { options, credentials }: AddHost): Proposal {
  const { namespace = found.service.namespace, baseUrl, authEnv, authHeader } = options;
  const asked = Object.entries(found.service.server_params);
  // `--auth-env` names the variable of the only server parameter, or a credential for schemas that have none.
  const ownVariable = !authHeader && asked.length > 0 ? authEnv : undefined;
  if (ownVariable && asked.length > 1) {
    throw new ToolrailError(
      "INVALID_ARGUMENT",
      `--auth-env names one variable, and ${found.service.namespace} reads ${asked.length}`,
      "Leave it out, then change server_params in the schema file.",
    );
  }
  const params = asked.map(
    ([name, param]) => [name, { ...param, env: ownVariable ?? serverParamVariable(namespace, name) }] as const,
  );
  return {
    settings: {
      namespace,
      description: found.service.description,
      refresh_from: source,
      ...(baseUrl ? { base_url: baseUrl } : { origins: found.service.origins }),
      ...(params.length > 0 && { server_params: Object.fromEntries(params) }),
    },
    copy: found.copy,
    load: found.load,
    usesAuthEnv: Boolean(ownVariable),
    // A person who has set a key under FlowMCP's name for it would expect it to be used.
    notes: params
      .filter(([name, { env }]) => credentials(name) && !credentials(env))
      .map(([name, { env }]) => ({
        severity: "warning",
        message: `asks for ${name}, which is set and is not given to it. If it is meant for this API, write it in place of ${env} in this file.`,
      })),
  };
}

/** One refresh has one host, and can cover hundreds of namespaces from the same folder, which is then read once. */
const inspections = new WeakMap<AdapterHost, Map<string, FlowMcpInspection>>();

/** Reads a namespace's schemas again. */
export async function refreshFlowMcp(
  { from, copyPath, service }: RefreshRequest,
  host: AdapterHost,
): Promise<FreshCopy> {
  const known = inspections.get(host) ?? new Map<string, FlowMcpInspection>();
  const inspection = known.get(from) ?? (await inspectFlowMcp(from));
  inspections.set(host, known.set(from, inspection));

  const { namespaces, problems } = inspection;
  const named = (name: string | undefined) => namespaces.find((each) => each.service.namespace === name);
  // It may have been added under another name than its schemas have.
  const found = named(service.namespace) ?? named((await inspectFlowMcp(copyPath)).namespaces[0]?.service.namespace);
  if (found) return { copy: found.copy, loaded: await found.load(copyPath, service), problems };
  const broken = problems.find(({ severity }) => severity === "error");
  throw invalidFile(broken ?? { file: from, message: `has no FlowMCP schema for ${service.namespace}` });
}
