import { isWebAddress } from "../document/external-files.ts";
import type { Operation } from "../document/operations.ts";
import { fetchedFrom } from "../document/parts.ts";
import { upgradeServers } from "../document/swagger.ts";
import { isSwagger } from "../document/version.ts";
import { type Json, listOf, recordOf, textOf } from "../values.ts";

const VARIABLE = /\{([^{}]+)\}/g;

// Relative servers are read against this when the document has no address. It is never contacted.
const PLACEHOLDER_BASE = "https://nowhere.invalid";

type Variables = Record<string, string>;

export type Server = {
  /** Left out when the server is relative to an address that is not known, or cannot be used. */
  origin?: string;
  /** Empty, or a path that starts with one slash and ends with none. */
  prefix: string;
  /** The part of its URL that names the origin, as written. */
  template: string;
  defaults: Variables;
  /** A variable that has no value. */
  unset?: string;
  /** Whether it is malformed, holds a user, or is not http(s). */
  isUnusable?: boolean;
};

type ServerOptions = {
  /** Where the document came from, unless its bundle says. Only a URL counts. */
  documentUrl?: string;
  variables?: Variables;
  /** Origins to choose where a list offers them, the best first. */
  preferred?: string[];
};

/** The main server, and the server of each operation: its own, else its path's, else the document's. */
export function readServers(root: Json, operations: Operation[], given: ServerOptions) {
  const options = { ...given, documentUrl: fetchedFrom(root) ?? given.documentUrl };
  const choose = (list: unknown) => chooseServer(listOf(list), options);
  const shared = choose(isSwagger(root) && !root.servers ? upgradeServers(root) : root.servers);
  const fallback = shared ?? readServer({ url: "/" }, options);
  const servers = operations.map(({ own, pathItem }) => choose(own.servers) ?? choose(pathItem.servers) ?? fallback);
  return { main: shared?.origin || shared?.unset ? shared : (mostCommon(servers) ?? fallback), servers };
}

export const variablesIn = (template: string) => [...template.matchAll(VARIABLE)].map(([, name = ""]) => name);

export function expand(template: string, variables: Variables): string {
  return template.replace(VARIABLE, (written, name) =>
    Object.hasOwn(variables, name) ? String(variables[name]) : written,
  );
}

/** The origin of an http(s) URL. One that holds a user is refused: `https://good.com@evil.com` is not good.com. */
export function originOf(text: string): string | undefined {
  const url = isWebAddress(text) && !/[{}]/.test(text) ? new URL(text) : undefined;
  return url && !url.username && !url.password ? url.origin : undefined;
}

function chooseServer(list: unknown[], options: ServerOptions): Server | undefined {
  if (list.length === 0) return undefined;
  const servers = list.map((entry) =>
    readServer(typeof entry === "string" ? { url: entry } : recordOf(entry), options),
  );
  const wanted = [...(options.preferred ?? []), baseOf(options).origin];
  const usable = servers.filter(({ origin }) => origin);
  return (
    wanted.map((origin) => usable.find((server) => server.origin === origin)).find(Boolean) ??
    usable.find(({ origin }) => origin?.startsWith("https:")) ??
    usable[0] ??
    servers.find(({ isUnusable }) => !isUnusable) ??
    servers[0]
  );
}

function readServer(entry: Json, options: ServerOptions): Server {
  const defaults = Object.fromEntries(
    Object.entries(recordOf(entry.variables)).flatMap(([name, variable]) => {
      const value = recordOf(variable).default ?? listOf(recordOf(variable).enum)[0];
      return value === undefined ? [] : [[name, textOf(value)]];
    }),
  );
  const written = textOf(entry.url) || "/";
  const text = expand(written, { ...defaults, ...options.variables });
  const [template = ""] = /^([^/]*\/\/)?[^/]*/.exec(written) ?? [];
  const [unset] = variablesIn(text);
  if (unset) return { prefix: "", template, defaults, unset };
  const base = baseOf(options).href;
  const url = URL.canParse(text, base) ? new URL(text, base) : undefined;
  if (!url || !originOf(url.href)) return { prefix: "", template, defaults, isUnusable: true };
  const prefix = url.pathname.replace(/\/+/g, "/").replace(/\/$/, "");
  return { origin: url.origin === PLACEHOLDER_BASE ? undefined : url.origin, prefix, template, defaults };
}

function baseOf({ documentUrl = "" }: ServerOptions): URL {
  const { origin, pathname } = new URL(isWebAddress(documentUrl) ? documentUrl : PLACEHOLDER_BASE);
  return new URL(origin + pathname);
}

function mostCommon(servers: Server[]): Server | undefined {
  const counts = new Map<string | undefined, number>();
  for (const { origin } of servers) counts.set(origin, (counts.get(origin) ?? 0) + 1);
  const count = ({ origin }: Server) => counts.get(origin) ?? 0;
  return servers.filter(({ origin }) => origin).sort((a, b) => count(b) - count(a))[0];
}
