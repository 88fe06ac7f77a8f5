import { createHash } from "node:crypto";
import { type InferredEffect, inferEffect, type OperationWords, type Tool } from "@toolrail/schema-core";
import { sharedBinding, variablesOf } from "@toolrail/schema-core/http";
import { type FlowMcpBinding, type Handlers, hasBody, placesIn, type Route } from "../binding.ts";
import type { FlowTool } from "../read/format.ts";
import type { Schema } from "../read/schema.ts";
import type { FlowMcpService } from "../settings.ts";
import { type Site, splitRoot } from "../site.ts";
import { describeInputs } from "./arguments.ts";
import { whyDisabled } from "./availability.ts";
import { findInputs, type Input } from "./inputs.ts";
import { toOutline } from "./json-schemas.ts";
import { toPlain } from "./plain.ts";
import { toRoute } from "./route.ts";

const HOOKS = ["preRequest", "executeRequest", "postRequest"];

type Warn = (message: string) => void;

/** Makes the tools of one schema, apart from their names. `path` is where its code is found at a call. */
export function createToolFactory(schema: Schema, service: FlowMcpService, path: string) {
  const { main, entry, secrets } = schema;
  const site = siteOf(main.root, service);
  const lists = schema.foundLists.flatMap(({ reference, entry }) =>
    schema.lists[reference.ref] ? { reference, entry } : [],
  );
  const code = { path, entry, digest: digestOf(schema.source), lists };
  const auth = service.auth ?? [];

  return (id: string, tool: FlowTool, warn: Warn, deadline: number): Omit<Tool, "name"> => {
    const address = (site.path + tool.path).replace(/^(?=[^/?])/, "/");
    const inputs = findInputs(tool, address, secrets, schema.lists);
    const described = describeInputs(inputs, tool.tests, { warn, deadline });
    const route = toRoute(tool, address, main.headers, { inputs, secrets, examples: described.examples ?? [] });
    const hooks = schema.hooks && hooksOf(schema.hooks.get(id) ?? {}, warn);
    const handlers = toHandlers({ ...code, tool: id }, Object.keys(hooks ?? {}), inputs);
    if (hooks && !handlers) warnOfUnsent(route, inputs, warn);

    const placed = placesIn(route).flatMap((place) => ("secret" in place ? place.secret : []));
    const needed = secrets.filter((secret) => handlers || placed.includes(secret));
    const variables = Object.fromEntries(needed.map((secret) => [secret, service.server_params?.[secret]?.env ?? ""]));
    const requires = [...new Set([...auth.flatMap(variablesOf), ...Object.values(variables).filter(Boolean)])];
    const disabled = whyDisabled(
      schema,
      { hooks, lists: inputs.flatMap(({ lacks }) => lacks), secrets: needed },
      service,
    );
    const binding: FlowMcpBinding = {
      ...sharedBinding(service),
      kind: "flowmcp",
      method: route.method,
      base_url: service.base_url ?? site.origin,
      auth,
      site,
      route,
      variables,
      ...(handlers && { handlers }),
    };
    return {
      namespace: service.namespace,
      ...describeTool({ id, path: address, input: described.input }, tool, schema, warn),
      ...described,
      ...(requires.length > 0 && { requires }),
      ...(disabled && { disabled }),
      binding: (!disabled && toPlain(binding, inputs)) || binding,
    };
  };
}

/** Hashes a schema's source, to detect changes. */
export function digestOf(source: string): string {
  return createHash("sha256").update(source.replaceAll("\r\n", "\n")).digest("hex").slice(0, 16);
}

function siteOf(root: string, { base_url, origins = [] }: FlowMcpService): Site {
  return { ...splitRoot(root), ...(base_url && { base_url }), others: origins.map((each) => splitRoot(each).origin) };
}

function hooksOf(written: Record<string, string>, warn: Warn): Record<string, string> {
  const given = Object.entries(written).filter(([, text]) => text !== "null" && text !== "undefined");
  for (const [name] of given) if (!HOOKS.includes(name)) warn(`the hook ${name.slice(0, 100)} is not carried over`);
  return Object.fromEntries(given.filter(([name]) => HOOKS.includes(name)));
}

function toHandlers(code: Omit<Handlers, "hooks" | "names">, hooks: string[], inputs: Input[]): Handlers | undefined {
  if (hooks.length === 0) return undefined;
  return { ...code, hooks, names: Object.fromEntries(inputs.map(({ argument, names }) => [argument, names])) };
}

function warnOfUnsent(route: Route, inputs: Input[], warn: Warn): void {
  const places = placesIn(hasBody(route.method, true) ? route : { ...route, body: [] });
  const sent = new Set(places.map((place) => "argument" in place && place.argument));
  for (const { argument } of inputs)
    if (!sent.has(argument)) warn(`${argument} has no place in the request, and is not sent`);
}

function describeTool(words: OperationWords, tool: FlowTool, { main }: Schema, warn: Warn) {
  const [description = "", ...rest] = tool.description
    .trim()
    .split("\n")
    .map((line) => line.trimEnd());
  const details = [rest.join("\n").trim(), main.description].filter(Boolean).join("\n\n");
  const aliases = [...tool.meta.aliases, tool.meta.searchHint ?? ""].filter(Boolean);
  const inferred = findEffect(
    { ...words, summary: description, details: `${rest.join(" ")}\n${main.root} ${main.description}` },
    tool,
    main.root,
  );
  const { effect } = inferred;
  const ttl = tool.preload?.enabled ? tool.preload.ttl : 0;
  if (ttl > 0 && effect !== "read") warn("preload is not carried over, since only a read is cached");
  const output = toOutline(tool.output?.schema ?? tool.outputSchema?.schema ?? tool.outputSchema);
  return {
    description: description || words.id,
    ...(details && { details }),
    ...inferred,
    ...(main.tags.length > 0 && { tags: main.tags }),
    ...(aliases.length > 0 && { aliases }),
    ...(ttl > 0 && effect === "read" && { cache_seconds: ttl }),
    ...(Object.keys(output).length > 0 && { output }),
  };
}

function findEffect(words: OperationWords, { method, meta }: FlowTool, root: string): InferredEffect {
  if (meta.isDestructive || method === "DELETE") return { effect: "destructive" };
  if (meta.isReadOnly) return { effect: "read" };
  if (meta.isReadOnly === false) return inferEffect({ ...words, method, atLeast: "write" });
  // With no server, the handler can only compute, so the tool is a read whatever its name.
  return method === "GET" && splitRoot(root).origin === "" ? { effect: "read" } : inferEffect({ ...words, method });
}
