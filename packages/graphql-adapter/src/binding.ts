import type { Args, Auth, HttpBinding, HttpTool, Service, Tool } from "@toolrail/schema-core";
import { sharedBinding } from "@toolrail/schema-core/http";

/** A schema file with the `graphql` key. `operations` is the path of the user's own operations. */
export type GraphqlService = Service & { operations?: string };

/** Where requests go, and how they are sent. */
export type Endpoint = Pick<HttpBinding, "base_url" | "auth" | "headers" | "timeout_seconds" | "tls">;

/** One field on the way to a tool's result. Each of its arguments is filled by the tool's argument `variable`. */
export type Step = { field: string; arguments: { name: string; variable: string; type: string }[] };

/** An operation that is put together at each call, from the arguments that were given. */
export type Generated = {
  steps: Step[];
  /** The default selection. A scalar has none. */
  selection?: string;
  /** What is selected whatever the caller asks for, because paging, refusals or undo depend on it. */
  always?: string;
  /** The result's type is named as a mutation's payload, so an id in it does not make it a stored object. */
  is_payload?: true;
  /** The argument that replaces the default selection, and the file with the schema that checks it. */
  fields?: { argument: string; schema_file: string };
};

/** The path from a tool's result to a connection, and the tool's arguments that page through it. */
export type Paging = { path: string[] } & Partial<Record<"first" | "after" | "last" | "before" | "offset", string>>;

/** The path from a tool's result to a plain list, and the argument that counts its items or pages from `start`. */
export type ListPaging = { path: string[]; argument: string[]; unit: "item" | "page"; start?: number };

/** How a GraphQL tool is run. `request` is text for an operation that the user wrote. */
export type GraphqlBinding = Endpoint & {
  kind: "graphql";
  operation: "query" | "mutation";
  request: Generated | string;
  search_path?: string;
  /** The path from the reply's `data` to the tool's result. */
  result: string[];
  paging?: Paging;
  list_paging?: ListPaging;
};

/** A tool that is one GraphQL operation. */
export type GraphqlTool = Tool<GraphqlBinding>;

export function toEndpoint(service: Service, auth: Auth[] = service.auth ?? []): Endpoint {
  const { kind: _, ...shared } = sharedBinding(service);
  return { ...shared, base_url: service.base_url ?? "", auth };
}

/** The POST that carries a tool's operation. Its arguments are the body: `query` and `variables`. */
export function toHttpTool(tool: Omit<Tool, "binding">, endpoint: Endpoint): HttpTool {
  const { base_url, auth, headers, timeout_seconds, tls } = endpoint;
  const body = { media_type: "application/json" };
  const request = { method: "POST", path: "", parameters: [], body, accept: "application/json" };
  return {
    ...tool,
    fails_when: false,
    binding: { kind: "http", base_url, auth, headers, timeout_seconds, tls, ...request, paging: false },
  };
}

/** Writes a generated operation. It declares only the arguments that are given, so the others keep their defaults. */
export function writeOperation(operation: string, request: Generated, args: Args, selection = request.selection) {
  const given = (step: Step) => step.arguments.filter(({ variable }) => args[variable] !== undefined);
  const list = (items: string[]) => (items.length > 0 ? `(${items.join(", ")})` : "");
  const body = request.steps.reduceRight((inner, step) => {
    const passed = list(given(step).map(({ name, variable }) => `${name}: $${variable}`));
    return `${step.field}${passed}${inner && ` { ${inner} }`}`;
  }, [selection, request.always].filter(Boolean).join(" "));
  const used = request.steps.flatMap(given);
  return {
    query: `${operation}${list(used.map(({ variable, type }) => `$${variable}: ${type}`))} { ${body} }`,
    variables: Object.fromEntries(used.map(({ variable }) => [variable, args[variable]])),
  };
}

/** Whether a field of a mutation's payload lists the reasons for a refusal. */
export const isErrorsField = (name: string) => /^errors$|user_?errors$/i.test(name);

/** Whether a field of a mutation's payload is false after a refusal. */
export const isSuccessField = (name: string) => /^(ok|success|successful)$/.test(name);
