import { existsSync } from "node:fs";
import type { Settings } from "@toolrail/gateway";
import type { Credentials } from "@toolrail/schema-core";
import { SECRET_KEY } from "@toolrail/schema-core/secrets";
import type { Parts } from "../parts.ts";
import { parseEnvFile, readEnvFile } from "./env-file.ts";
import { liveFiles } from "./live-files.ts";

export const DATABASE_URL = "TOOLRAIL_DATABASE_URL";

export type Environment = Record<string, string | undefined>;

/** The variables of a `.env` file as it is now, under those of the process. */
export function homeVariables(file: string, env: Environment) {
  const current = liveFiles([file], () => (existsSync(file) ? readEnvFile(file) : parseEnvFile("", file)));
  const credentials: Credentials = (name) =>
    (Object.hasOwn(env, name) && env[name]) || current().get(name) || undefined;
  // A proxy setting of the process wins in either letter case, so the file's line for it is never read.
  const isFilesProxy = (name: string) =>
    /^(https?|all|no)_proxy$/i.test(name) &&
    env[name] === undefined &&
    !env[name.toUpperCase()] &&
    !env[name.toLowerCase()];
  return {
    /** Throws `INVALID_FILE` for a variable that the file spoils, or might hold if it could be read. */
    credentials,
    /** For showing what is set: such a variable counts as unset. */
    soundCredentials(name: string) {
      try {
        return credentials(name);
      } catch {
        return undefined;
      }
    },
    /** The proxy settings, with the rest of the process's environment. */
    variables: (): Environment => ({ ...env, ...current().all(isFilesProxy) }),
    envFile: current,
  };
}

/** Credentials for tools, which lack the callers' tokens, the database's URL and the secret key. The gateway asks for `settings` before each request. */
export function withoutCallerTokens({ config, credentials }: Pick<Parts, "config" | "credentials">) {
  let reserved: (string | undefined)[] = [];
  return {
    credentials: (name: string) =>
      [DATABASE_URL, SECRET_KEY, ...reserved].includes(name) ? undefined : credentials(name),
    async settings() {
      const current = await config();
      reserved = Object.values(current.callers).map(({ token_env }) => token_env);
      const { policy, selections, repeat_guard, ledger, grading } = current;
      const settings = { policy, selections, repeat_guard, ledger, grading: { max_age_days: grading.max_age_days } };
      return settings satisfies Record<keyof Settings, unknown>;
    },
  };
}
