import { fetchedFrom, isOpenApi } from "@toolrail/openapi-adapter";
import { type Auth, type Credentials, isHttp, readDocument, type Service, type Tool } from "@toolrail/schema-core";
import { conceal, isTask, pinnedVariables } from "@toolrail/schema-core/calls";
import { readSchemaFile } from "@toolrail/schema-core/files";
import { variablesOf } from "@toolrail/schema-core/http";
import { isUrl } from "./locate.ts";

/** A variable that is read, and the only origins that get its value. */
export type CredentialUse = { variable: string; is_set: boolean; is_required: boolean; sent_to: string[] };

/** A variable, and a URL that its value goes to. */
export type Target = { variable: string; url: string; isRequired?: boolean; program?: string };

/** Where the credentials of some tools go, and those for `fetching` their document. */
export function credentialUses(
  tools: readonly Tool[],
  credentials: Credentials,
  fetching: Target[] = [],
): CredentialUse[] {
  const calling = tools.flatMap((tool) =>
    targetsOf(tool).map(({ variable, url, program }) => ({
      variable,
      program,
      url: tool.disabled ? "" : url,
      isRequired: tool.requires?.includes(variable),
    })),
  );
  const uses = new Map<string, CredentialUse>();
  for (const { variable, url, isRequired, program } of [...calling, ...fetching]) {
    const origin = program ?? (URL.canParse(url) && new URL(url).origin);
    const use = uses.get(variable) ?? {
      variable,
      is_set: Boolean(credentials(variable)),
      is_required: false,
      sent_to: [],
    };
    use.is_required ||= Boolean(isRequired);
    if (origin && !use.sent_to.includes(origin)) use.sent_to.push(origin);
    uses.set(variable, use);
  }
  return [...uses.values()];
}

/** `tools` with each task replaced by the tools that it calls, as its steps pin them. Those may be `excluded`. */
export function withSteps(tools: readonly Tool[], excluded: readonly (Tool | undefined)[] = []): Tool[] {
  const byName = new Map([...tools, ...excluded].map((tool) => [tool?.name, tool]));
  const used = tools.filter(isTask).flatMap(({ name, binding }) => [name, ...binding.uses]);
  const tasks = [...new Set(used)].flatMap((name) => byName.get(name) ?? []).filter(isTask);
  const called = tasks
    .flatMap(({ binding }) => binding.steps)
    .flatMap(({ tool: name, pins = {} }) => {
      const tool = byName.get(name);
      return tool ? conceal(tool, pins) : [];
    });
  return [...tools, ...called].filter((tool) => !isTask(tool));
}

/** Where `refresh` sends a credential. `endedAt` is where the document's redirects led: perhaps to https. */
export function fetchingOf({ refresh_auth: auth, refresh_from: from = "" }: Service, endedAt = from): Target[] {
  return auth && isUrl(from) ? [from, endedAt].flatMap((url) => authTargets(auth, url)) : [];
}

/** Where FlowMCP's server parameters may go, used today or not: a refresh can bring the tool that uses one. */
export function serverParamsOf({ server_params = {}, base_url, origins }: Service): Target[] {
  return Object.values(server_params).flatMap(({ env, origins: allowed = origins ?? [] }) =>
    (base_url ? [base_url] : ["", ...allowed]).map((url) => ({ variable: env, url })),
  );
}

/** Both, for the namespace that a catalog file gives. */
export async function storedFetching(file: string): Promise<Target[]> {
  const own = await readDocument(file);
  const service = isOpenApi(own.value) ? undefined : await readSchemaFile(own);
  if (service?.flowmcp) return serverParamsOf(service);
  if (!service?.refresh_auth || !service.openapi) return [];
  const stored = await readDocument(service.openapi).catch(() => undefined);
  return fetchingOf(service, fetchedFrom(stored?.value));
}

function targetsOf(tool: Tool): Target[] {
  const { base_url: url = "" } = tool.binding;
  const program = tool.binding.kind === "mcp" && !isUrl(url) ? `the MCP server of ${tool.namespace}` : undefined;
  if (!isHttp(tool)) return (tool.requires ?? []).map((variable) => ({ variable, url, program }));
  return [
    ...tool.binding.auth.flatMap((auth) => authTargets(auth, url)),
    ...pinnedVariables(tool).map((variable) => ({ variable, url })),
  ];
}

/** OAuth's client secret goes to the token endpoint, and `url` gets only the token. */
function authTargets(auth: Auth, url: string): Target[] {
  return variablesOf(auth).map((variable) => ({ variable, url: auth.type === "oauth2" ? auth.token_url : url }));
}
