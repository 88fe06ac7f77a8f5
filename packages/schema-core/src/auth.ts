import type { Auth } from "./schema-file/auth-format.ts";
import type { Tool } from "./tool.ts";

/** The name by which a `CredentialProvider` is asked for the cookies of a tool that keeps them. */
export const COOKIES = "cookies:jar";

/** Whether the credential comes from a person's sign-in or from a program, and so has to be loaded asynchronously. */
export function isManaged(auth: Auth): boolean {
  if (auth.type === "oauth2") return auth.flow === "authorization_code" || auth.flow === "device_code";
  return Boolean(auth.command || auth.per_caller);
}

/**
 * The variables that `auth` reads, with the credential itself last. A managed credential that no variable may supply is
 * given a name such as `login:bearer`, by which a `CredentialProvider` is asked for it.
 */
export function variablesOf(auth: Auth): string[] {
  if (auth.type === "oauth2" && !isManaged(auth)) return [auth.client_id_env ?? "", auth.client_secret_env ?? ""];
  const label = auth.scheme ?? ("name" in auth ? auth.name : auth.type);
  if (auth.per_caller) return [`login:${label}`];
  const credential = auth.env ?? `${auth.type === "oauth2" ? "login" : "command"}:${label}`;
  return auth.type === "basic" && auth.username_env ? [auth.username_env, credential] : [credential];
}

/** The `auth` entries of a tool's binding, whatever its kind. */
export function authEntries({ binding }: Tool): Auth[] {
  return "auth" in binding && Array.isArray(binding.auth) ? binding.auth : [];
}

/** The managed entry whose credential is called `variable`. */
export function findManaged(entries: readonly Auth[], variable: string): Auth | undefined {
  return entries.find((auth) => isManaged(auth) && variablesOf(auth).at(-1) === variable);
}

/** Where a credential comes from, if `variablesOf` gave it a name that is not a real variable. */
export function credentialSource(variable: string): "login" | "command" | undefined {
  return (["login", "command"] as const).find((source) => variable.startsWith(`${source}:`));
}
