import { type Auth, type Credentials, isHttp, readDocument, type Service, type Tool } from "@toolrail/schema-core";
import { conceal, isTask, pinnedVariables } from "@toolrail/schema-core/calls";
import { findAdapter, isUrl } from "@toolrail/schema-core/files";
import { authEntries, isManaged, variablesOf } from "@toolrail/schema-core/http";
import type { CatalogContext } from "./context.ts";
import { findStoredCopy } from "./stored-copy.ts";

/** A variable that is read, and the only origins that get its value. */
export type CredentialUse = { variable: string; is_set: boolean; is_required: boolean; sent_to: string[] };

/** A variable, and a URL that its value goes to. */
export type Target = { variable: string; url: string; isRequired?: boolean; program?: string };

/** Lists the variables that some tools read, with any `others`, and says where each one is sent. */
export function credentialUses(
  tools: readonly Tool[],
  credentials: Credentials,
  others: Target[] = [],
): CredentialUse[] {
  const calling = tools.flatMap((tool) =>
    toolTargets(tool).map(({ variable, url, program }) => ({
      variable,
      program,
      url: tool.disabled ? "" : url,
      isRequired: tool.requires?.includes(variable),
    })),
  );
  const uses = new Map<string, CredentialUse>();
  for (const { variable, url, isRequired, program } of [...calling, ...others]) {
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

/** Where a schema file's own settings send credentials. `fetchedFrom` is where its document's redirects ended. */
export function settingsTargets({ adapters }: CatalogContext, service: Service, fetchedFrom?: string): Target[] {
  const { refresh_auth: auth, refresh_from: from = "" } = service;
  const refreshing = auth && isUrl(from) ? [from, fetchedFrom ?? from].flatMap((url) => authTargets(auth, url)) : [];
  return [...refreshing, ...(findAdapter(service, adapters).adapter?.credentialTargets?.(service) ?? [])];
}

/** Reads where the settings of a catalog file send credentials, apart from its tools' calls. */
export async function readSettingsTargets(context: CatalogContext, file: string): Promise<Target[]> {
  const stored = await findStoredCopy(context, file);
  if (!stored) return [];
  const copy = stored.service.refresh_auth && (await readDocument(stored.path).catch(() => undefined));
  return settingsTargets(context, stored.service, copy && stored.adapter.fetchedFrom?.(copy.value));
}

function toolTargets(tool: Tool): Target[] {
  const { base_url: url = "" } = tool.binding;
  // An address that is not a URL is a command, or is not known until its variables are read.
  const program = url && !isUrl(url) ? `the server of ${tool.namespace}` : undefined;
  const clients = authEntries(tool).flatMap(clientTargets);
  if (!isHttp(tool)) return [...(tool.requires ?? []).map((variable) => ({ variable, url, program })), ...clients];
  return [
    ...tool.binding.auth.flatMap((auth) => authTargets(auth, url)),
    ...clients,
    ...pinnedVariables(tool).map((variable) => ({ variable, url })),
  ];
}

/** OAuth's client secret goes to the token endpoint, and `url` gets only the token. */
function authTargets(auth: Auth, url: string): Target[] {
  const to = auth.type === "oauth2" && !isManaged(auth) ? auth.token_url : url;
  return variablesOf(auth).map((variable) => ({ variable, url: to }));
}

/** The variables of the application that a person signs in to. A call does not read them, but a refresh does. */
function clientTargets(auth: Auth): Target[] {
  if (auth.type !== "oauth2" || !isManaged(auth)) return [];
  const variables = [auth.client_id_env, auth.client_secret_env];
  return variables.flatMap((variable) => (variable ? { variable, url: auth.token_url } : []));
}
