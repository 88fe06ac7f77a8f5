// The hashes here are stored with each write. If one changed, the keys of earlier writes would stop replaying.
import { fingerprint } from "@toolrail/idempotency";
import {
  type CredentialProvider,
  type Credentials,
  type CredentialValue,
  isHttp,
  type Tool,
} from "@toolrail/schema-core";
import { credentialVariables, pinnedVariables } from "@toolrail/schema-core/calls";
import { variablesOf } from "@toolrail/schema-core/http";
import type { RequestContext } from "./pipeline/types.ts";

/** Wraps a provider for one request, so that it is asked once for each tool and variable. */
export function askOnce(provider: CredentialProvider, caller: string): RequestContext["credential"] {
  const asked = new Map<string, ReturnType<CredentialProvider>>();
  const requestKey = {};
  return async (variable, tool) => {
    const key = `${tool.name} ${variable}`;
    if (!asked.has(key)) asked.set(key, provider(variable, { caller, tool, requestKey }));
    return asked.get(key);
  };
}

/** Resolves every variable that a tool uses, and returns a lookup of their values. */
export async function resolveCredentials(context: RequestContext, tool: Tool): Promise<Credentials> {
  const values = new Map<string, string | undefined>();
  for (const variable of credentialVariables(tool))
    values.set(variable, secretValue(await context.credential(variable, tool)));
  return (variable) => values.get(variable);
}

/** The variables that a tool requires and that have no value. */
export async function missingCredentials(context: RequestContext, tool: Tool): Promise<string[]> {
  const missing: string[] = [];
  for (const variable of tool.requires ?? [])
    if (!secretValue(await context.credential(variable, tool))) missing.push(variable);
  return missing;
}

/** Identifies the server that a tool calls. */
export function serverHash({ binding }: Tool): string {
  return fingerprint(binding.base_url).slice(0, 12);
}

/** Identifies the server and the account that a tool calls it with. Both can change while its name stays the same. */
export async function accountHash(context: RequestContext, tool: Tool): Promise<string> {
  return `${serverHash(tool)}.${await variablesHash(context, tool, accountVariables(tool))}`;
}

/** Identifies everything that a request depends on apart from its arguments: the server, the account and the pins. */
export async function senderHash(context: RequestContext, tool: Tool): Promise<string> {
  const account = await accountHash(context, tool);
  const pins = tool.concealed?.pins ?? {};
  if (Object.keys(pins).length === 0) return account;
  return `${account}.${fingerprint(pins).slice(0, 12)}.${await variablesHash(context, tool, pinnedVariables(tool))}`;
}

/** The `senderHash` of each tool, in order. */
export function senderHashes(context: RequestContext, tools: Tool[]): Promise<string[]> {
  return Promise.all(tools.map((tool) => senderHash(context, tool)));
}

/** One hash for the senders of all the calls in a batch or a task. */
export async function combinedSenderHash(context: RequestContext, tools: Tool[]): Promise<string> {
  return fingerprint([...new Set(await senderHashes(context, tools))]).slice(0, 16);
}

/**
 * Hashes each variable's account id or, if it has none, its value. The hash is cut to 24 bits, which is enough to notice
 * a change, but too little for someone who reads the ledger to check a guessed password against it.
 */
export async function variablesHash(context: RequestContext, tool: Tool, variables: string[]): Promise<string> {
  const values = await Promise.all(variables.map((variable) => context.credential(variable, tool)));
  return fingerprint(values.map(identity)).slice(0, 4);
}

function identity(credential: CredentialValue) {
  return typeof credential === "object" && credential?.account
    ? { account: credential.account }
    : secretValue(credential);
}

const secretValue = (credential: CredentialValue) => (typeof credential === "object" ? credential?.value : credential);

/** The variables that say who is calling. They include optional credentials, which `requires` omits, and exclude pins. */
function accountVariables(tool: Tool): string[] {
  if (isHttp(tool)) return tool.binding.auth.flatMap(variablesOf);
  return (tool.requires ?? []).filter((variable) => !pinnedVariables(tool).includes(variable));
}
