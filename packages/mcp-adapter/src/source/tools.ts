import { isRecord } from "@toolrail/error-shape";
import { type Effect, type Loaded, nameTools, type Problem, type Tool } from "@toolrail/schema-core";
import { passedLimit } from "@toolrail/schema-core/calls";
import { addressOf, type McpBinding, toServerSettings, variablesIn } from "./binding.ts";
import type { McpService } from "./format.ts";
import type { Listing } from "./listing.ts";
import { resourceTools } from "./resources.ts";
import { toInput, toSchema } from "./schemas.ts";

const LIMITS = { depth: 100, values: 100_000 };
const MAX_LINE_LENGTH = 200;

/** Stands for the tools of a server that lists them only after a sign-in. A call to it says how to sign in. */
const PLACEHOLDER = { name: "tools", description: "This server lists its tools once a person has signed in" };

type Listed = Record<string, unknown> & { name: string };

/** The tools of a listing, with a schema file's settings. Problems are reported against `file`. It starts nothing. */
export function loadListing(listing: Listing, service: McpService, file: string): Loaded {
  const { name: server, cut, has_resources, awaits_login } = listing;
  const all = awaits_login ? [PLACEHOLDER] : listing.tools;
  const named = all.filter(
    (each): each is Listed => isRecord(each) && typeof each.name === "string" && each.name !== "",
  );
  // A server's own tool replaces one of ours that has its name.
  const offered: Listed[] = [...(has_resources ? resourceTools : []), ...named];
  const listed = [...new Map(offered.map((each) => [each.name, each])).values()];
  const names = nameTools(
    service.namespace,
    listed.map(({ name }) => ({ id: name, identity: name })),
  );
  const problems: Problem[] = [];
  if (cut) problems.push({ severity: "warning", file, message: `may lack some of the server's tools: ${cut}` });
  if (named.length < all.length) problems.push({ severity: "error", file, message: "lists a tool with no name" });

  const tools = listed.flatMap((each, index) => {
    try {
      const tool = toTool(each, names[index] ?? "", service);
      return awaits_login ? { ...tool, binding: { ...tool.binding, awaits_login } } : tool;
    } catch (error) {
      problems.push({ severity: "error", file, message: `${names[index]} is left out: ${(error as Error).message}` });
      return [];
    }
  });
  return {
    namespace: service.namespace,
    description: firstLine(`The MCP server ${server}`),
    tools,
    problems,
    files: [],
  };
}

function toTool(listed: Listed, name: string, service: McpService): Tool<McpBinding> {
  if (passedLimit(listed, LIMITS)) throw new Error("its schema is too deep or too large");
  const settings = toServerSettings(service);
  const requires = variablesIn(settings);
  const reported = [listed.description, listed.title].find((text) => typeof text === "string" && text.trim());
  const text = String(reported ?? listed.name).trim();
  const description = firstLine(text);
  const details = text.slice(description.length).trim();
  const needsTasks = isRecord(listed.execution) && listed.execution.taskSupport === "required";
  const request = resourceTools.find((own) => own === listed)?.request;
  const effect = service.trust_hints ? hintedEffect(listed.annotations) : "destructive";
  return {
    name,
    namespace: service.namespace,
    description,
    ...(details && { details }),
    effect: request ? "read" : effect,
    input: toInput(listed.inputSchema),
    ...(isRecord(listed.outputSchema) && { output: toSchema(listed.outputSchema) }),
    ...(requires.length > 0 && { requires }),
    ...(needsTasks && { disabled: { reason: "it runs only as an MCP task", next_step: "Use another tool." } }),
    binding: {
      kind: "mcp",
      base_url: addressOf(settings.server),
      tool: listed.name,
      ...(request && { request }),
      ...settings,
    },
  };
}

/** The protocol's defaults: a tool writes, and destroys, unless it says otherwise. */
function hintedEffect(hints: unknown): Effect {
  if (!isRecord(hints)) return "destructive";
  if (hints.readOnlyHint === true) return "read";
  return hints.destructiveHint === false ? "write" : "destructive";
}

/** The first line, or as many of its sentences or words as fit. */
function firstLine(text: string): string {
  const [line = ""] = text.split(/[\r\n]/, 1);
  if (line.length <= MAX_LINE_LENGTH) return line.trim();
  const start = line.slice(0, MAX_LINE_LENGTH);
  return /^.*[.!?](?=\s)/.exec(start)?.[0] ?? /^.*\S(?=\s)/.exec(start)?.[0] ?? start;
}
