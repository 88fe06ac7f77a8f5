import type { HttpBinding, Tool } from "@toolrail/schema-core";
import type { ListReference } from "./read/format.ts";
import type { Site } from "./site.ts";

/** Where an argument goes. In a path, one that `is_reserved` keeps its slashes and other reserved characters. */
export type Slot = { argument: string; is_reserved?: boolean; is_optional?: boolean };

/** Text with slots for arguments and server parameters. */
export type Template = (string | Slot | { secret: string })[];

/** A name in a query, a body or the headers, and its value. */
export type Field = [name: string, value: Template];

/** The request that a schema declares for a tool. `target` is what follows the origin. */
export type Route = { method: string; target: Template; query: Field[]; body: Field[]; headers: Field[] };

/** Where a tool's hooks are, and what is passed to them. */
export type Handlers = {
  /** What the schema file's `flowmcp` names, and the schema's place in it. */
  path: string;
  entry: string;
  /** A hash of the schema's source, so that a change to its code changes the tool. */
  digest: string;
  tool: string;
  hooks: string[];
  lists: { reference: ListReference; entry: string }[];
  /** What the schema calls each argument: its key, then any other name. */
  names: Record<string, string[]>;
};

/** The binding of a tool that has hooks, or whose request a plain HTTP binding cannot express exactly. */
export type FlowMcpBinding = Pick<HttpBinding, "base_url" | "auth" | "headers" | "tls" | "timeout_seconds"> & {
  kind: "flowmcp";
  /** The declared method, which `include` and `exclude` match against. */
  method: string;
  site: Site;
  route: Route;
  /** The variable that holds each server parameter. */
  variables: Record<string, string>;
  handlers?: Handlers;
};

/** A tool with that binding. */
export type FlowMcpTool = Tool<FlowMcpBinding>;

/** Whether `tool` is for the FlowMCP executor. A schema's other tools are plain HTTP. */
export function isFlowMcp(tool: Tool): tool is FlowMcpTool {
  return tool.binding.kind === "flowmcp";
}

/** Returns the template's argument, if the template consists of that argument alone. */
export function wholeSlot([only, ...rest]: Template): Slot | undefined {
  return typeof only === "object" && "argument" in only && rest.length === 0 ? only : undefined;
}

/** Whether a request is sent with a body. A POST with no fields has an empty one. */
export function hasBody(method: string, hasFields: boolean): boolean {
  return method === "DELETE" ? hasFields : method !== "GET" && method !== "HEAD";
}

/** Every part of a route's templates that is not text. */
export function placesIn({ target, query, body, headers }: Route): Exclude<Template[number], string>[] {
  return [target, ...[...query, ...body, ...headers].map(([, value]) => value)]
    .flat()
    .filter((part) => typeof part === "object");
}
