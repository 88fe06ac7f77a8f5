import { isRecord, ToolrailError } from "@toolrail/error-shape";
import { checkArguments } from "./arguments/check.ts";
import { type HttpBinding, type HttpParameter, isHttp } from "./http-binding.ts";
import { exactly, parseJson } from "./json.ts";
import { checkPinned, concealedArguments, wholeInput } from "./pins.ts";
import type { Tool } from "./tool.ts";

/** Servers take these for the request's method, which would change the effect that the policy has judged. */
const METHOD_OVERRIDE = /^(_method|\$httpMethod|x-(http-)?method(-override)?)$/i;

/**
 * Returns `tool` as an unchecked call with these arguments uses it: without its document's checks, and with a place in the
 * request for each undeclared argument. The rules of its schema file still hold. Throws `INVALID_ARGUMENT` for an
 * argument that could stand in for a pinned, hidden or restricted one, or for a credential.
 */
export function withoutChecks(tool: Tool, written: unknown): Tool {
  if (checkArguments(tool, written).ok) return tool;
  const { input, curated_arguments = [], other_argument_names: aliases = {} } = tool;
  const curated = [...curated_arguments, ...routingArguments(tool)];
  const given = new Map(
    Object.entries(toRecord(written)).map(([name, value]) => [
      Object.hasOwn(aliases, name) ? `${aliases[name]}` : name,
      value,
    ]),
  );
  const undeclared = [...given.keys()].filter((name) => !Object.hasOwn(input.properties, name));
  requireUnprotected(tool, undeclared);
  // A value that suits its schema keeps it, and so is decoded as in any other call.
  const unsuited = [...given].filter(
    ([name, value]) =>
      undeclared.includes(name) || !(curated.includes(name) || checkPinned(tool, { [name]: value }).ok),
  );
  // The inverse that was inferred from the document may not fit a request that departs from it.
  const { undo: _, ...rest } = tool;
  return {
    ...rest,
    input: {
      type: "object",
      properties: { ...input.properties, ...Object.fromEntries(unsuited.map(([name]) => [name, {}])) },
      required: input.required?.filter((name) => curated.includes(name)) ?? [],
      ...(input.$defs && { $defs: input.$defs }),
    },
    ...(isHttp(tool) && { binding: withNesting(withPlaces(tool.binding, undeclared), new Map(unsuited)) }),
  };
}

/** The arguments that may fill several segments of a path. Only their patterns keep a call to this tool's endpoint. */
function routingArguments(tool: Tool): string[] {
  const parameters = isHttp(tool) ? tool.binding.parameters : [];
  return parameters
    .filter((parameter) => parameter.in === "path" && (parameter.allow_slashes || parameter.allow_reserved))
    .map(({ argument }) => argument);
}

function toRecord(written: unknown): Record<string, unknown> {
  try {
    const value = typeof written === "string" ? parseJson(written, exactly) : written;
    return isRecord(value) ? value : {};
  } catch {
    // The check of the arguments reports it.
    return {};
  }
}

/** An undeclared argument joins a body of fields if the request can have one. Otherwise, or as `?name`, it joins the query. */
function withPlaces(binding: HttpBinding, undeclared: string[]): HttpBinding {
  const { method, body } = binding;
  const takesFields = body ? body.argument === undefined : ["POST", "PUT", "PATCH"].includes(method);
  const inQuery = undeclared.filter((name) => !takesFields || name.startsWith("?"));
  const toParameter = (argument: string): HttpParameter => ({
    argument,
    name: argument.replace(/^\?/, ""),
    in: "query",
  });
  return {
    ...binding,
    parameters: [...binding.parameters, ...inQuery.map(toParameter)],
    ...(takesFields && !body && { body: { media_type: "application/json" } }),
  };
}

/** An unexpected object is sent as `name[key]`. Its keys must not become names of their own, which could be protected ones. */
function withNesting(binding: HttpBinding, unsuited: Map<string, unknown>): HttpBinding {
  const parameters = binding.parameters.map((parameter): HttpParameter => {
    const isPair = parameter.in === "query" || parameter.in === "cookie";
    return isPair && isRecord(unsuited.get(parameter.argument)) ? { ...parameter, style: "deepObject" } : parameter;
  });
  return { ...binding, parameters };
}

function requireUnprotected(tool: Tool, undeclared: string[]): void {
  const own = [...concealedArguments(tool), ...(tool.curated_arguments ?? [])];
  const names = isHttp(tool) ? [...own, ...protectedOnWire(tool.binding, own)] : own;
  const taken = new Set(names.map(plain));
  const isProtected = (name: string) =>
    Object.hasOwn(wholeInput(tool).properties, name) ||
    METHOD_OVERRIDE.test(name.replace(/^\?/, "").trim()) ||
    spellings(name).some((each) => taken.has(each));
  const refused = undeclared.find(isProtected);
  if (refused === undefined) return;
  const message = `${refused.slice(0, 100)} cannot be sent, even unchecked`;
  throw new ToolrailError("INVALID_ARGUMENT", message, "Call again without it.", { path: refused.slice(0, 100) });
}

/** The request's own names for some arguments, for its credentials and for the fixed part of its query. */
function protectedOnWire({ parameters, body, auth, path, base_url }: HttpBinding, names: string[]): string[] {
  const fixed = [path, base_url].flatMap((url) => [...new URLSearchParams(url.split("?")[1]).keys()]);
  return [
    ...parameters.filter(({ argument }) => names.includes(argument)).map(({ name }) => name),
    ...names.flatMap((name) => body?.renamed?.[name] ?? []),
    ...auth.flatMap((entry) => ("name" in entry ? entry.name : [])),
    ...fixed,
  ];
}

/** The fields that a server may take a name for, the whole name first. It may read `owner[]` or `repo[owner]` as `owner`. */
export const spellings = (name: string) => [name, ...name.split(/[[\].]/)].map(plain);

/** Servers often ignore the letter case and punctuation of a name. */
const plain = (name: string) =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
