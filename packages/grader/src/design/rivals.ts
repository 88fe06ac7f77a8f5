import { isHttp, type Tool } from "@toolrail/schema-core";
import type { Finding } from "@toolrail/schema-core/catalog";
import { pathArguments, pathShape } from "@toolrail/schema-core/http";
import { finding } from "../findings.ts";
import type { Search } from "../types.ts";
import { someOf, wordsOf } from "../words.ts";
import { FILLER, isUndescribed } from "./description.ts";

/** As many as a search gives by default. */
const HITS = 5;
const NAMED_TWINS = 3;
const READ_VERB = /^(?:get|fetch|retrieve|read|show|return|list)(?:e?s)?$/;

/** What two tools may share, by how a finding says it. Tools are grouped by these, and never compared in pairs. */
const LIKENESSES: Record<string, (tool: Tool) => unknown> = {
  "sends the same request as"(tool) {
    if (!isHttp(tool)) return undefined;
    const { parameters: _, path: __, ...rest } = tool.binding;
    const inPath = pathArguments(tool.binding);
    const others = Object.keys(tool.input.properties).filter((name) => !inPath.includes(name));
    return [rest, pathShape(tool.binding), others.sort(), tool.defaults, tool.concealed?.pins, tool.select];
  },
  "has the same summary as"(tool) {
    if (isUndescribed(tool)) return undefined;
    const words = wordsOf(tool.description).filter((word) => !FILLER.has(word));
    return words.map((word, index) => (index === 0 && READ_VERB.test(word) ? "get" : word));
  },
};

/** A check for tools that answer the same request as another of `all`. */
export function duplicatesAmong(all: readonly Tool[]): (tool: Tool) => Finding[] {
  const keysOf = (tool: Tool) =>
    Object.entries(LIKENESSES).flatMap(([likeness, of]) => {
      const shared = of(tool);
      return shared ? { likeness, key: JSON.stringify([tool.namespace, likeness, shared]) } : [];
    });
  const groups = new Map<string, string[]>();
  for (const tool of all) {
    for (const { key } of keysOf(tool)) groups.get(key)?.push(tool.name) ?? groups.set(key, [tool.name]);
  }
  return (tool) =>
    keysOf(tool)
      .flatMap(({ likeness, key }) => {
        const first = groups.get(key)?.slice(0, NAMED_TWINS + 2) ?? [];
        const twins = first.filter((name) => name !== tool.name);
        const named = twins.slice(0, NAMED_TWINS).join(", ") + (twins.length > NAMED_TWINS ? " and more" : "");
        return twins.length > 0 ? finding("DUPLICATE_TOOL", `It ${likeness} ${named}`) : [];
      })
      .slice(0, 1);
}

export async function checkFindable(tool: Tool, search: Search): Promise<Finding[]> {
  if (isUndescribed(tool)) return [];
  const found = await search(tool.description, { namespace: tool.namespace, limit: HITS });
  if (found.includes(tool.name)) return [];
  return [finding("UNFINDABLE", `A search for its own summary gives ${someOf(found, 3) || "nothing"}, and not it`)];
}
