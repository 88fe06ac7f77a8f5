import type { AddOptions, Auth } from "@toolrail/schema-core";

/** The credential that `--auth-env` names, sent as a bearer token unless a header is named. */
export function toAuth(env: string, { authHeader }: AddOptions): Auth {
  return authHeader ? { type: "header", name: authHeader, env } : { type: "bearer", env };
}

/** A document's ways to authenticate, with the first changed to read the variable of `--auth-env`. */
export function withOwnVariable(auth: Auth[], options: AddOptions): Auth[] {
  const { authEnv: env, authHeader } = options;
  if (!env) return auth;
  const [first, ...others] = auth;
  const { scheme, ...way } = first && first.type !== "oauth2" && !authHeader ? first : toAuth(env, options);
  const own = (way.type === "basic" ? { type: "basic", env } : { ...way, env }) as Auth;
  // A single entry has no scheme, so it serves every operation, whatever the document says of each.
  return others.length > 0 ? [{ ...own, scheme: scheme ?? first?.scheme }, ...others] : [own];
}
