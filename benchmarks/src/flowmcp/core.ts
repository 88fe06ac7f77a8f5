import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";
import type { Args, Tool } from "@toolrail/schema-core";
import type { Request } from "./recorder.ts";

/** Core always sends a named input, so one that the test leaves out is given this value, and not compared. */
const ABSENT = "(absent)";

export type Main = {
  namespace: string;
  requiredServerParams?: string[];
  tools: Record<string, { tests: Args[]; parameters: { position: { key: string; value: string } }[] }>;
};

/** One tool's first test, and the request that we sent for it. */
export type Trial = { main: Main; id: string; test: Args; tool: Tool; keys: Args; ours: Request };

type Sent = { url: string; method: string; headers: Record<string, string>; body?: string };

/** Says how our request differs from flowmcp-core's, by finding what core must be given to send the same. */
export async function comparer(checkout: string): Promise<(trial: Trial) => Promise<string>> {
  const { Fetch } = await import(pathToFileURL(join(checkout, "src/v4/task/Fetch.mjs")).href);
  let sent: Sent | undefined;
  // Core sends with the global fetch, so with this it sends nothing.
  globalThis.fetch = async (url, options) => {
    sent = { url: String(url), ...(options as Omit<Sent, "url">) };
    return Response.json({});
  };

  return async ({ main, id, test, tool, keys, ours }) => {
    const matches = async (userParams: Args, named: Args = {}) => {
      sent = undefined;
      await Fetch.execute({ main, handlerMap: {}, userParams, serverParams: { ...named, ...keys }, routeName: id });
      return sent !== undefined && isSame(sent, ours);
    };
    const withDefaults = { ...underEveryName(tool.defaults ?? {}, tool), ...underEveryName(test, tool) };
    if (await matches(test)) return "the same";
    if (await matches(withDefaults)) return "the same once core is given the defaults";
    const values = main.tools[id]?.parameters.map(({ position }) => position.value) ?? [];
    const placeholders = values.map((value) => [...value.matchAll(/\{\{(\w+)\}\}/g)].map(([, name = ""]) => name));
    const named = placeholders.flat().map((name) => [name, String(withDefaults[name] ?? ABSENT)]);
    if (await matches(withDefaults, Object.fromEntries(named)))
      return "the same once core is given named inputs as keys";
    if (placeholders.some(({ length }) => length > 1)) return "core fills only the first placeholder of a value";
    console.error(`${tool.name}\n  core: ${sent?.url} ${sent?.body ?? ""}\n  ours: ${ours.url} ${ours.body}`);
    return "different in another way, as printed above";
  };
}

function underEveryName(args: Args, { other_argument_names = {} }: Tool): Args {
  const others = Object.entries(other_argument_names).filter(([, own]) => own in args);
  return { ...args, ...Object.fromEntries(others.map(([other, own]) => [other, args[own]])) };
}

/** Normalizes a request, so that comparisons ignore the order and escaping of query parameters. */
function isSame(theirs: Sent, ours: Request): boolean {
  const read = (address: string, method: string, body: string) => {
    const { pathname, searchParams } = new URL(address, "http://recorder");
    searchParams.sort();
    return {
      method,
      pathname,
      query: [...searchParams].filter(([, value]) => value !== ABSENT),
      body: body && JSON.parse(body),
    };
  };
  const hasHeaders = Object.entries(theirs.headers).every(
    ([name, value]) => ours.headers[name.toLowerCase()] === value,
  );
  return (
    hasHeaders &&
    isDeepStrictEqual(read(theirs.url, theirs.method, theirs.body ?? ""), read(ours.url, ours.method, ours.body))
  );
}
