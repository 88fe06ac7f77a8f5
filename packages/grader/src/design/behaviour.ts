import { viewSchema } from "@toolrail/error-shape";
import { isHttp, type Tool } from "@toolrail/schema-core";
import type { Finding } from "@toolrail/schema-core/catalog";
import { finding } from "../findings.ts";
import { findWriters, type KnownTools } from "../known-tools.ts";
import { localName, normalize, splitWords, wordSet } from "../words.ts";

const BOUNDS = wordSet(`limit max count size top take first last rows n head tail offset skip page after cursor marker
  nexttoken continuationtoken`);

/** Whether the tool has paging, or a parameter or pin that limits its reply. */
export function isBounded(tool: Tool): boolean {
  if (isHttp(tool) && tool.binding.paging) return true;
  const isBound = (name: string) => BOUNDS.has(name) || /^(?:max|num|pag)|(?:limit|page|cursor)$/.test(name);
  return Object.keys({ ...tool.input.properties, ...tool.concealed?.pins })
    .map(normalize)
    .some(isBound);
}

export function checkBounds(tool: Tool): Finding[] {
  const isUnbounded = tool.effect === "read" && givesList(tool) && !isBounded(tool);
  return isUnbounded ? [finding("UNBOUNDED_REPLY", "It gives a list, and no parameter limits its length")] : [];
}

function givesList(tool: Tool): boolean {
  if (!tool.output) return splitWords(localName(tool)).some((word) => word === "list" || word === "search");
  const view = viewSchema(tool.output);
  // An object with few fields beside its list is a wrapper. A larger one is a record that contains a list.
  const isWrapper = view.keys().length <= 3 && !view.keys().includes("id");
  const places = [view, ...(isWrapper ? view.keys().map(view.child) : [])];
  return places.some(({ types, schemas }) => types.includes("array") && !schemas.some(({ maxItems }) => maxItems));
}

/** Reports a write with no inverse. A destructive tool needs none, because a person confirms it. */
export function checkInverse(tool: Tool, known: KnownTools): Finding[] {
  const lacksInverse = (writer?: Tool) =>
    writer && !writer.undo?.some((each) => each.kind === "update" || each.inverse);
  const isFinal = tool.effect === "write" && findWriters(tool, known).some(lacksInverse);
  return isFinal ? [finding("NO_INVERSE", "It writes, and nothing undoes it")] : [];
}
