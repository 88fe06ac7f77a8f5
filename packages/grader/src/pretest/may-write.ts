import { inferEffect, isHttp, type Tool } from "@toolrail/schema-core";
import { isTask } from "@toolrail/schema-core/calls";
import type { Known } from "../parts.ts";
import { idOf, wordsOf } from "../words.ts";

/**
 * Whether a read may change something. A tool that is written by hand has its method's effect, though it may be
 * `GET /logout`, and a GET that hands out a token often makes it. An example is the author's word that the call is safe.
 */
export function mayWrite(tool: Tool, known: Known): boolean {
  if (tool.examples?.length) return false;
  const steps = isTask(tool) ? tool.binding.uses.flatMap((name) => known.get(name) ?? []) : [];
  return looksLikeWrite(tool) || steps.some((step) => !step.examples?.length && looksLikeWrite(step));
}

function looksLikeWrite(tool: Tool): boolean {
  const path = isHttp(tool) ? tool.binding.path : "";
  if (wordsOf(path.replace(/\.json$/, "")).at(-1) === "token" && !path.endsWith("}")) return true;
  const id = idOf({ name: tool.renamed_from ?? tool.name });
  return inferEffect({ atLeast: "read", id, path, summary: tool.description, details: tool.details }).effect !== "read";
}
