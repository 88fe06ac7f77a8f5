import { homedir } from "node:os";
import { basename, dirname, resolve, sep } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import type { AddHost, Detected, Problem } from "@toolrail/schema-core";
import { toNamespace } from "@toolrail/schema-core/catalog";
import { describeFailure } from "../source/stored-listing.ts";
import { requireConsent } from "./consent.ts";
import { type Entry, isToolrail, readEntry } from "./entry.ts";
import { planServer } from "./from-server.ts";

const FOLDER_VARIABLE =
  /(?:\$\{(?:env:)?|\{env:)(HOME|USERPROFILE|(?:LOCAL)?APPDATA|PWD|TMPDIR|TEMP|XDG_[A-Z]+_HOME|\w+_(?:DIR|ROOT))\}/g;

/** Proposes a namespace for each of a client's servers. They are asked together, and one that fails costs only itself. */
export async function proposeClientServers(
  file: string,
  servers: Record<string, unknown>,
  host: AddHost,
): Promise<Detected> {
  const { options } = host;
  const names = Object.keys(servers);
  if (options.authEnv || (options.namespace && names.length > 1)) {
    const flag = options.authEnv ? "--auth-env" : "--namespace";
    const message = `${flag} is for one server, and ${file} lists its own`;
    throw new ToolrailError("INVALID_ARGUMENT", message, `Leave out ${flag}.`);
  }
  const taken = new Map<string, string>();
  const leftOut = (name: string, severity: Problem["severity"], cause: string): Problem => ({
    severity,
    file,
    message: `${name} is left out: ${cause}`,
  });
  const failed = (name: string) => (error: unknown) => leftOut(name, "error", describeFailure(error));

  async function plan(name: string) {
    const entry = readEntry(servers[name]);
    if (isToolrail(entry)) return leftOut(name, "warning", "it is Toolrail itself");
    if (entry.disabled || entry.enabled === false) return leftOut(name, "warning", "it is disabled");
    const namespace = options.namespace ?? toNamespace(name);
    const first = names.find((other) => toNamespace(other) === toNamespace(name));
    if (first !== name) return leftOut(name, "error", `${first} has the same namespace, ${namespace}`);
    await host.requireFreeNamespace(namespace);
    const filled = withClientVariables(entry, file, namespace, host);
    return {
      name,
      ...(await planServer(filled, dirname(file), { ...host, options: { ...options, namespace } }, taken)),
    };
  }

  const plans = await Promise.all(names.map((name) => plan(name).catch(failed(name))));
  await requireConsent(
    file,
    plans.filter((each) => "propose" in each),
    options,
  );
  const settled = await Promise.all(
    plans.map((each) => ("propose" in each ? each.propose().catch(failed(each.name)) : each)),
  );
  return {
    proposals: settled.filter((each) => "settings" in each),
    problems: settled.filter((each) => "severity" in each),
  };
}

/** An entry with what VS Code and Cursor would fill in. What they would prompt for becomes a variable to set. */
function withClientVariables(entry: Entry, file: string, namespace: string, host: AddHost): Entry {
  const folder = dirname(file);
  const workspace = /^\.(vscode|cursor)$/.test(basename(folder)) ? dirname(folder) : folder;
  const known: Record<string, string> = {
    userHome: homedir(),
    workspaceFolderBasename: basename(workspace),
    pathSeparator: sep,
    "/": sep,
  };
  // A variable that stays a reference is masked in replies, which would ruin every path that starts with a folder's.
  const fillFolders = (text: string) =>
    text.replace(FOLDER_VARIABLE, (whole, name: string) => host.credentials(name) ?? whole);
  const fill = (text: string) =>
    fillFolders(text).replace(
      /\$\{(workspaceFolder|workspaceRoot|workspaceFolderBasename|userHome|pathSeparator|\/|input:([^}]+))\}/g,
      (_, name: string, input?: string) => {
        if (input === undefined) return known[name] ?? workspace;
        const variable = input.toLowerCase().startsWith(namespace) ? input : `${namespace}_${input}`;
        return `\${${variable.toUpperCase().replace(/\W+/g, "_")}}`;
      },
    );
  const fillEach = (values: Record<string, string>) =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, fill(value)]));

  const { command, args, env, envFile, cwd, url, headers } = entry;
  return {
    ...entry,
    command: command && fill(command),
    args: args.map(fill),
    env: { ...(envFile && host.envFiles.read(resolve(workspace, fill(envFile)))), ...fillEach(env) },
    cwd: fill(cwd),
    url: url && fill(url),
    headers: fillEach(headers),
  };
}
