import { viewSchema } from "@toolrail/error-shape";
import { type Args, type Effect, exampleFor, type Tool } from "@toolrail/schema-core";
import type { Match } from "@toolrail/schema-core/catalog";
import { whyDisabled } from "./pipeline/admit.ts";
import type { RequestContext } from "./pipeline/types.ts";
import { type Trust, whyBelowMinGrade } from "./trust.ts";

const MAX_DESCRIPTION_LENGTH = 200;
const MAX_OPTIONAL_LENGTH = 450;

/** A tool in a list. */
export type Listed = Trust & { name: string; description: string; effect: Effect; disabled?: string };

/** A tool that search found, with enough to call it. `required` and `optional` give each argument's type. */
export type Hit = Listed & {
  score: number;
  required: Record<string, string>;
  optional: Record<string, string>;
  example: Args;
  needs?: Match["needs"];
};

/** A tool with all that an entry point needs to offer it by itself. `entry` is its key under `tools` in its schema file. */
export type Definition = Listed & Pick<Tool, "details" | "input"> & { entry: string; example?: Args };

export async function toDefinition(context: RequestContext, tool: Tool, trust: Trust): Promise<Definition> {
  const { name, namespace, renamed_from = name, details, input, examples } = tool;
  return {
    ...(await toListed(context, tool, trust)),
    details,
    input,
    example: examples?.[0],
    entry: renamed_from.slice(namespace.length + 1),
  };
}

export async function toListed(context: RequestContext, tool: Tool, trust: Trust): Promise<Listed> {
  const disabled = ((await whyDisabled(context, tool)) ?? whyBelowMinGrade(context, tool, trust))?.reason;
  const text =
    tool.description.length > MAX_DESCRIPTION_LENGTH
      ? `${tool.description.slice(0, MAX_DESCRIPTION_LENGTH)}…`
      : tool.description;
  const labels = [tool.deprecated && "[deprecated]", disabled && `[disabled: ${disabled}]`].filter(Boolean);
  return {
    name: tool.name,
    description: [text, ...labels].join(" "),
    effect: tool.effect,
    ...trust,
    ...(disabled && { disabled }),
  };
}

export async function toHit(
  context: RequestContext,
  { tool, score, needs, trust }: Match & { trust: Trust },
): Promise<Hit> {
  const view = viewSchema(tool.input);
  const required = new Set(tool.input.required);
  const typed = (name: string): [string, string] => [name, view.child(name).label()];

  const optional = Object.keys(tool.input.properties).filter((name) => !required.has(name));
  const shown: [string, string][] = [];
  let room = MAX_OPTIONAL_LENGTH;
  for (const entry of optional.map(typed)) {
    room -= JSON.stringify(entry).length;
    if (room < 0) break;
    shown.push(entry);
  }
  if (shown.length < optional.length) shown.push(["…", `${optional.length - shown.length} more: use describe`]);

  return {
    ...(await toListed(context, tool, trust)),
    score: Number(score.toPrecision(3)),
    required: Object.fromEntries([...required].map(typed)),
    optional: Object.fromEntries(shown),
    example: exampleFor(tool),
    ...(needs && { needs }),
  };
}

/** The tool's whole input schema, annotated with the rest of what a caller may want to know. */
export async function toDescription(context: RequestContext, tool: Tool, trust: Trust) {
  return {
    ...(await toListed(context, tool, trust)),
    ...(tool.details && { details: tool.details }),
    ...tool.input,
    example: exampleFor(tool),
    ...(tool.select && { select: tool.select }),
    ...(tool.output && { output: tool.output }),
  };
}

/** What `describe` gives. */
export type Description = Awaited<ReturnType<typeof toDescription>>;
