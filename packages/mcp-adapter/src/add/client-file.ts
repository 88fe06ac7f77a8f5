import { homedir } from "node:os";
import { basename, dirname, resolve } from "node:path";
import type { Entry } from "./entry.ts";

/** An entry with what VS Code and Cursor would fill in. What they would prompt for becomes a variable to set. */
export function withClientVariables(
  entry: Entry,
  file: string,
  namespace: string,
  read: (file: string) => Record<string, string>,
): Entry {
  const folder = dirname(file);
  const workspace = /^\.(vscode|cursor)$/.test(basename(folder)) ? dirname(folder) : folder;
  const fill = (text: string) =>
    text.replace(/\$\{(workspaceFolder|userHome|input:([^}]+))\}/g, (_, name: string, input?: string) => {
      if (input === undefined) return name === "userHome" ? homedir() : workspace;
      const variable = input.toLowerCase().startsWith(namespace) ? input : `${namespace}_${input}`;
      return `\${${variable.toUpperCase().replace(/\W+/g, "_")}}`;
    });
  const fillEach = (values: Record<string, string>) =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, fill(value)]));

  const { command, args, env, envFile, cwd, url, headers } = entry;
  return {
    ...entry,
    command: command && fill(command),
    args: args.map(fill),
    env: { ...(envFile && read(resolve(workspace, fill(envFile)))), ...fillEach(env) },
    cwd: fill(cwd),
    url: url && fill(url),
    headers: fillEach(headers),
  };
}
