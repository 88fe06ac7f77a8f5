import { existsSync } from "node:fs";
import { waitForFile } from "@toolrail/index";
import type { Credentials } from "@toolrail/schema-core";
import { type EnvFile, parseEnvFile, readEnvFile } from "./env-file.ts";
import { liveFiles } from "./live-files.ts";

export const DATABASE_URL = "TOOLRAIL_DATABASE_URL";

export type Environment = Record<string, string | undefined>;

/** The variables of the process and of one version of `.env`. The process's take precedence. */
export type Variables = {
  /** Throws `INVALID_FILE` if the variable's line is invalid, or if the file is needed and cannot be read. */
  get: Credentials;
  /** Like `get`, but it never throws: such a variable counts as unset. */
  getIfValid: Credentials;
  /** The process's environment, with the file's proxy settings added. */
  withProxies(): Environment;
  envFile(): EnvFile;
};

/** Returns a function that checks `.env` and gives the current variables. The file is read when it is first needed. */
export function liveVariables(file: string, env: Environment): () => Variables {
  // A proxy setting of the process wins in either letter case, so the file's line for it is never read.
  const isProxyFromFile = (name: string) =>
    /^(https?|all|no)_proxy$/i.test(name) &&
    env[name] === undefined &&
    !env[name.toUpperCase()] &&
    !env[name.toLowerCase()];
  return liveFiles([file], () => {
    let parsed: EnvFile | undefined;
    const envFile = () => (parsed ??= existsSync(file) ? readEnvFile(file) : parseEnvFile("", file));
    const get: Credentials = (name) => (Object.hasOwn(env, name) && env[name]) || envFile().get(name) || undefined;
    return {
      get,
      getIfValid(name) {
        try {
          return get(name);
        } catch {
          return undefined;
        }
      },
      withProxies() {
        const proxies = envFile().all(isProxyFromFile);
        // Copying `process.env` is slow, and this runs for every call.
        return Object.keys(proxies).length > 0 ? { ...env, ...proxies } : env;
      },
      envFile,
    };
  });
}

/**
 * Like `current`, but waits while `.env` lacks a variable that it had the time before, as it does in the middle of a
 * save. Without the wait, a valid token would be refused, and a call could go around its proxy.
 */
export function waitingForSaves(file: string, current: () => Variables): () => Promise<Variables> {
  let known: string[] = [];
  let last: { seen: Variables; saved: Promise<Variables> } | undefined;

  async function wait(expected: string[]): Promise<Variables> {
    await waitForFile(file, () => expected.every(current().getIfValid));
    const variables = current();
    try {
      known = variables.envFile().names.filter(variables.getIfValid);
    } catch {
      // Whatever needs a variable reports that the file cannot be read.
      known = [];
    }
    return variables;
  }

  return () => {
    const seen = current();
    if (last?.seen !== seen) last = { seen, saved: wait(known) };
    return last.saved;
  };
}
