// The hashes here are stored with each write. If one changed, the keys of earlier writes would stop replaying.
import { type Failure, ToolrailError, toFailure } from "@toolrail/error-shape";
import { fingerprint } from "@toolrail/idempotency";
import {
  type CookieJar,
  type CredentialProvider,
  type Credentials,
  type CredentialValue,
  isHttp,
  type Tool,
} from "@toolrail/schema-core";
import { credentialVariables, pinnedVariables } from "@toolrail/schema-core/calls";
import { authEntries, COOKIES, isManaged, variablesOf } from "@toolrail/schema-core/http";
import type { RequestContext } from "./pipeline/types.ts";

/** Wraps a provider for one request, so that it is asked once for each tool and variable. */
export function askOnce(provider: CredentialProvider, caller: string): RequestContext["credential"] {
  const asked = new Map<string, Promise<CredentialValue>>();
  const requestKey = {};
  const ask = async (variable: string, tool: Tool) => provider(variable, { caller, tool, requestKey });
  return (variable, tool) => {
    const key = `${tool.name} ${variable}`;
    const answer = asked.get(key) ?? ask(variable, tool).catch(withholdMessage(variable));
    asked.set(key, answer);
    return answer;
  };
}

/** An error from a vault's client or a JSON parser may quote the credential, so only a `ToolrailError` is passed on. */
function withholdMessage(variable: string) {
  return (thrown: unknown): never => {
    if (toFailure(thrown).error.code !== "INTERNAL_ERROR") throw thrown;
    const message = `The credential provider failed for ${variable}. Its error is not shown, since it may hold a secret`;
    throw new ToolrailError("INTERNAL_ERROR", message, "Tell a person: changing the call will not help.", {
      safe_to_retry: false,
    });
  };
}

/**
 * Resolves every variable that a tool uses, and returns a lookup of their values. Renewable credentials are asked to
 * replace the values in `rejected`.
 */
export async function resolveCredentials(
  context: RequestContext,
  tool: Tool,
  rejected?: Credentials,
): Promise<Credentials> {
  const values = new Map<string, string | undefined>();
  for (const variable of credentialVariables(tool)) {
    const credential = await context.credential(variable, tool);
    if (typeof credential !== "object") values.set(variable, credential);
    else if (has(credential, "value")) values.set(variable, credential.value);
    else if (has(credential, "load"))
      values.set(variable, await credential.load(rejected?.(variable)).catch(withholdMessage(variable)));
    else if (has(credential, "error")) {
      const { code, message, next_step, ...details } = credential.error;
      throw new ToolrailError(code, message, next_step, details);
    }
  }
  return (variable) => values.get(variable);
}

/** The caller's cookies, if the tool keeps them and the provider has a place for them. */
export async function findCookieJar(context: RequestContext, tool: Tool): Promise<CookieJar | undefined> {
  const found = "cookies" in tool.binding ? await context.credential(COOKIES, tool) : undefined;
  return has(found, "cookies") ? found.cookies(await variablesHash(context, tool, accountVariables(tool))) : undefined;
}

/** Identifies the account of a tool whose credential is managed. Callers with connections of their own never share one. */
export async function managedAccount(context: RequestContext, tool: Tool): Promise<string | undefined> {
  const managed = authEntries(tool).filter(isManaged);
  if (managed.length === 0) return undefined;
  const caller = managed.some(({ per_caller }) => per_caller) ? context.caller : undefined;
  return JSON.stringify([tool.namespace, caller, await accountHash(context, tool)]);
}

/** The variables that a tool requires and that have no value. */
export async function missingCredentials(context: RequestContext, tool: Tool): Promise<string[]> {
  const missing: string[] = [];
  for (const variable of tool.requires ?? []) {
    const credential = await context.credential(variable, tool);
    if (!(has(credential, "value") ? credential.value : credential)) missing.push(variable);
  }
  return missing;
}

/** The provider's own reason why a tool cannot be called, such as `LOGIN_REQUIRED`. */
export async function credentialFailure(context: RequestContext, tool: Tool): Promise<Failure | undefined> {
  for (const variable of tool.requires ?? []) {
    const credential = await context.credential(variable, tool);
    if (has(credential, "error")) return credential;
  }
  return undefined;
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
  const identities = variables.map(async (variable) => identity(await context.credential(variable, tool), variable));
  return fingerprint(await Promise.all(identities)).slice(0, 4);
}

async function identity(credential: CredentialValue, variable: string) {
  if (has(credential, "load")) return { account: await credential.account().catch(withholdMessage(variable)) };
  if (has(credential, "value")) return credential.account ? { account: credential.account } : credential.value;
  return typeof credential === "string" ? credential : undefined;
}

function has<Key extends string>(
  credential: CredentialValue,
  key: Key,
): credential is Extract<CredentialValue, Record<Key, unknown>> {
  return typeof credential === "object" && credential !== null && key in credential;
}

/** The variables that say who is calling. They include optional credentials, which `requires` omits, and exclude pins. */
function accountVariables(tool: Tool): string[] {
  if (isHttp(tool)) return tool.binding.auth.flatMap(variablesOf);
  return (tool.requires ?? []).filter((variable) => !pinnedVariables(tool).includes(variable));
}
