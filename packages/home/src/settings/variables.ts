import { existsSync } from "node:fs";
import { type Credentials, readText } from "@toolrail/schema-core";
import { parse } from "dotenv";
import type { Parts } from "../parts.ts";
import { liveFiles } from "./live-files.ts";

export const DATABASE_URL = "TOOLRAIL_DATABASE_URL";

export type Environment = Record<string, string | undefined>;

/** The variables of a `.env` file as it is now, under those of the process. */
export function homeVariables(file: string, env: Environment): { inFile(): Environment; credentials: Credentials } {
  const inFile = liveFiles([file], () => (existsSync(file) ? parse(readText(file)) : {}));
  const own = (variables: Environment, name: string) =>
    (Object.hasOwn(variables, name) && variables[name]) || undefined;
  return { inFile, credentials: (name) => own(env, name) ?? own(inFile(), name) };
}

/** Credentials for tools, which lack the callers' tokens and the database's URL. The gateway asks for `settings` before each request. */
export function withoutCallerTokens({ config, credentials }: Pick<Parts, "config" | "credentials">) {
  let reserved: (string | undefined)[] = [];
  return {
    credentials: (name: string) => (name === DATABASE_URL || reserved.includes(name) ? undefined : credentials(name)),
    async settings() {
      const current = await config();
      reserved = Object.values(current.callers).map(({ token_env }) => token_env);
      return current;
    },
  };
}
