import { inferEffect, isHttp, type Tool } from "@toolrail/schema-core";
import { isTask } from "@toolrail/schema-core/calls";
import type { KnownTools } from "../known-tools.ts";
import { localName, splitWords } from "../words.ts";

/**
 * Whether a read may change something. A hand-written tool gets its effect from its HTTP method, even for `GET
 * /logout`, and a GET that returns a token often creates it. A tool with an example is taken to be safe.
 */
export function mayWrite(tool: Tool, known: KnownTools): boolean {
  if (tool.examples?.length) return false;
  const steps = isTask(tool) ? tool.binding.uses.flatMap((name) => known.get(name) ?? []) : [];
  return looksLikeWrite(tool) || steps.some((step) => !step.examples?.length && looksLikeWrite(step));
}

function looksLikeWrite(tool: Tool): boolean {
  const path = isHttp(tool) ? tool.binding.path : "";
  if (splitWords(path.replace(/\.json$/, "")).at(-1) === "token" && !path.endsWith("}")) return true;
  const id = localName({ name: tool.renamed_from ?? tool.name });
  return inferEffect({ atLeast: "read", id, path, summary: tool.description, details: tool.details }).effect !== "read";
}
