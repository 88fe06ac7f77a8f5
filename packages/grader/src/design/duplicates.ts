import { isHttp, type Tool } from "@toolrail/schema-core";
import type { Finding } from "@toolrail/schema-core/catalog";
import { pathArguments, pathShape } from "@toolrail/schema-core/http";
import { finding } from "../findings.ts";
import type { Search } from "../types.ts";
import { listSome, splitWords } from "../words.ts";
import { FILLER, isUndescribed } from "./description.ts";

/** The number of results that a search gives by default. */
const HITS = 5;
const MAX_NAMED_DUPLICATES = 3;
const READ_VERB = /^(?:get|fetch|retrieve|read|show|return|list)(?:e?s)?$/;

/**
 * The ways in which two tools can be duplicates, keyed by the finding's wording. Grouping avoids comparing each pair.
 */
const SIMILARITIES: Record<string, (tool: Tool) => unknown> = {
  "sends the same request as"(tool) {
    if (!isHttp(tool)) return undefined;
    const { parameters: _, path: __, ...rest } = tool.binding;
    const inPath = pathArguments(tool.binding);
    const others = Object.keys(tool.input.properties).filter((name) => !inPath.includes(name));
    return [rest, pathShape(tool.binding), others.sort(), tool.defaults, tool.concealed?.pins, tool.select];
  },
  "has the same summary as"(tool) {
    if (isUndescribed(tool)) return undefined;
    const words = splitWords(tool.description).filter((word) => !FILLER.has(word));
    return words.map((word, index) => (index === 0 && READ_VERB.test(word) ? "get" : word));
  },
};

/** Creates a check that reports a tool that duplicates another of `all`. */
export function createDuplicateCheck(all: readonly Tool[]): (tool: Tool) => Finding[] {
  const keysOf = (tool: Tool) =>
    Object.entries(SIMILARITIES).flatMap(([similarity, of]) => {
      const shared = of(tool);
      return shared ? { similarity, key: JSON.stringify([tool.namespace, similarity, shared]) } : [];
    });
  const groups = new Map<string, string[]>();
  for (const tool of all) {
    for (const { key } of keysOf(tool)) groups.get(key)?.push(tool.name) ?? groups.set(key, [tool.name]);
  }
  return (tool) =>
    keysOf(tool)
      .flatMap(({ similarity, key }) => {
        const first = groups.get(key)?.slice(0, MAX_NAMED_DUPLICATES + 2) ?? [];
        const duplicates = first.filter((name) => name !== tool.name);
        const named =
          duplicates.slice(0, MAX_NAMED_DUPLICATES).join(", ") +
          (duplicates.length > MAX_NAMED_DUPLICATES ? " and more" : "");
        return duplicates.length > 0 ? finding("DUPLICATE_TOOL", `It ${similarity} ${named}`) : [];
      })
      .slice(0, 1);
}

export async function checkFindable(tool: Tool, search: Search): Promise<Finding[]> {
  if (isUndescribed(tool)) return [];
  const found = await search(tool.description, { namespace: tool.namespace, limit: HITS });
  if (found.includes(tool.name)) return [];
  return [finding("UNFINDABLE", `A search for its own summary gives ${listSome(found, 3) || "nothing"}, and not it`)];
}
