import { type JsonSchema, nearest } from "@toolrail/error-shape";
import { type HttpBinding, type HttpBody, type HttpParameter, type HttpTool, isHttp } from "../http-binding.ts";
import { conceal, concealedArguments, wholeInput } from "../pins.ts";
import { effectOf, type Tool } from "../tool.ts";
import { placeOf, readPathTemplate } from "./declared-tool.ts";
import { didYouMean, EntryError } from "./entry-error.ts";
import type { Overrides } from "./tool-formats.ts";

/** Corrects what a document says of a tool's request. The keywords of `params` are merged in later. Throws `EntryError`. */
export function overrideRequest(tool: Tool, overrides: Overrides): Tool {
  const { params = {}, required } = overrides;
  const key = (["method", "path", "content_type"] as const).find((each) => overrides[each] !== undefined);
  const hidden = concealedArguments(tool);
  const isPlaced = ([name, schema]: [string, JsonSchema]) =>
    "in" in schema || (!Object.hasOwn(tool.input.properties, name) && ("type" in schema || hidden.includes(name)));
  const placed = Object.entries(params).filter(isPlaced);
  if (!key && !required && placed.length === 0) return tool;
  if (key && !isHttp(tool)) throw new EntryError([key], "is only for a tool that is one HTTP request");

  const { concealed, ...revealed } = { ...tool, input: wholeInput(tool) };
  const properties = { ...Object.fromEntries(placed.map(([name]) => [name, {}])), ...revealed.input.properties };
  const added = { ...revealed, input: { ...revealed.input, properties } };
  const changed = withRequired(isHttp(added) ? withRequest(added, overrides, placed) : added, required);
  // An argument that the source hid is shown again if the entry describes it.
  const stillHidden = hidden.filter((name) => !Object.hasOwn(params, name));
  return conceal(changed, concealed?.pins ?? {}, stillHidden);
}

function withRequest(tool: HttpTool, overrides: Overrides, placed: [string, JsonSchema][]): HttpTool {
  const { method = tool.binding.method, content_type } = overrides;
  const routed = overrides.path === undefined ? tool : withPath(tool, overrides.path);
  let binding: HttpBinding = { ...routed.binding, method };
  for (const [name, schema] of placed) binding = withPlace(binding, name, schema.in);
  if (content_type) binding = { ...binding, body: withMediaType(binding.body, content_type) };
  if (method === tool.binding.method && binding.path === tool.binding.path) return { ...routed, binding };
  // What was inferred from the old method and path no longer applies. A destructive tool stays so unless the entry says.
  const { undo: _, effect_reason, ...rest } = routed;
  const keepsEffect = method === tool.binding.method || (tool.effect === "destructive" && effectOf(method) !== "read");
  return { ...rest, binding, ...(keepsEffect ? effect_reason && { effect_reason } : { effect: effectOf(method) }) };
}

/** An argument that the new path names moves into it, or is made as a string. One that only the old path named is dropped. */
function withPath(tool: HttpTool, written: string): HttpTool {
  const { path, placeholders } = readPathTemplate(written);
  const { parameters } = tool.binding;
  const inPath = placeholders.map((placeholder): HttpParameter => {
    const same = parameters.filter(({ name, argument }) => [name, argument].includes(placeholder.name));
    const old = same.find((parameter) => parameter.in === "path");
    return { ...old, argument: (old ?? same[0])?.argument ?? placeholder.name, ...placeholder, in: "path" };
  });
  const names = inPath.map(({ argument }) => argument);
  const others = parameters.filter(({ argument }) => !names.includes(argument));
  const dropped = others.filter((parameter) => parameter.in === "path").map(({ argument }) => argument);
  const properties = {
    ...Object.fromEntries(names.map((name) => [name, { type: "string" }])),
    ...tool.input.properties,
  };
  return {
    ...tool,
    input: {
      ...tool.input,
      properties: Object.fromEntries(Object.entries(properties).filter(([name]) => !dropped.includes(name))),
      required: [...new Set([...names, ...(tool.input.required ?? [])])].filter((name) => !dropped.includes(name)),
    },
    binding: { ...tool.binding, path, parameters: [...inPath, ...others.filter((each) => each.in !== "path")] },
  };
}

function withPlace(binding: HttpBinding, argument: string, written: unknown): HttpBinding {
  const old = binding.parameters.find((parameter) => parameter.argument === argument);
  const hasWholeBody = binding.body?.argument !== undefined;
  const implied = written ?? (old?.in !== "path" ? (old?.in ?? (hasWholeBody ? "query" : undefined)) : undefined);
  const place = placeOf(argument, implied, old?.in === "path", binding.method);
  if (place === old?.in || (place === "body" && argument === binding.body?.argument)) return binding;
  const parameters = binding.parameters.filter((parameter) => parameter !== old);
  const name = old?.name ?? binding.body?.renamed?.[argument] ?? argument;
  if (place !== "body") return { ...binding, parameters: [...parameters, { argument, name, in: place }] };
  if (hasWholeBody)
    throw new EntryError(["params", argument, "in"], "cannot be body, since one argument is the whole body");
  const renamed = name !== argument && { renamed: { ...binding.body?.renamed, [argument]: name } };
  return { ...binding, parameters, body: { media_type: "application/json", ...binding.body, ...renamed } };
}

function withMediaType(body: HttpBody | undefined, media_type: string): HttpBody {
  const { alternatives: _, uploads: __, ...rest } = body ?? { required: true };
  return { ...rest, media_type };
}

/** The list replaces the document's. The path's arguments are always required. */
function withRequired(tool: Tool, required: string[] | undefined): Tool {
  if (!required) return tool;
  const { dependentRequired: _, ...input } = tool.input;
  const names = Object.keys(input.properties);
  const unknown = required.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const message = `names ${unknown}, which is not an argument of this tool${didYouMean(nearest(unknown, names))}`;
    throw new EntryError(["required"], message);
  }
  const inPath = isHttp(tool) ? tool.binding.parameters.filter((parameter) => parameter.in === "path") : [];
  return {
    ...tool,
    input: { ...input, required: [...new Set([...inPath.map(({ argument }) => argument), ...required])] },
    curated_arguments: [...new Set([...(tool.curated_arguments ?? []), ...required])],
  };
}
