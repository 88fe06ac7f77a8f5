import { existsSync } from "node:fs";
import { type Credentials, readText } from "@toolrail/schema-core";
import { parse } from "dotenv";
import { liveFiles } from "./live-files.ts";

export type Environment = Record<string, string | undefined>;

/** The variables of a `.env` file as it is now, under those of the process. */
export function homeVariables(file: string, env: Environment): { inFile(): Environment; credentials: Credentials } {
  const inFile = liveFiles([file], () => (existsSync(file) ? parse(readText(file)) : {}));
  const own = (variables: Environment, name: string) =>
    (Object.hasOwn(variables, name) && variables[name]) || undefined;
  return { inFile, credentials: (name) => own(env, name) ?? own(inFile(), name) };
}
