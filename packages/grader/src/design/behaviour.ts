import { viewSchema } from "@toolrail/error-shape";
import { isHttp, type Tool } from "@toolrail/schema-core";
import type { Finding } from "@toolrail/schema-core/catalog";
import { finding } from "../findings.ts";
import { type Known, writersOf } from "../parts.ts";
import { idOf, plain, wordSet, wordsOf } from "../words.ts";

const BOUNDS = wordSet(`limit max count size top take first last rows n head tail offset skip page after cursor marker
  nexttoken continuationtoken`);

/** Whether a caller can ask for less or for a part, or a pin does. */
export function isBounded(tool: Tool): boolean {
  if (isHttp(tool) && tool.binding.paging) return true;
  const isBound = (name: string) => BOUNDS.has(name) || /^(?:max|num|pag)|(?:limit|page|cursor)$/.test(name);
  return Object.keys({ ...tool.input.properties, ...tool.concealed?.pins })
    .map(plain)
    .some(isBound);
}

export function checkBounds(tool: Tool): Finding[] {
  const isUnbounded = tool.effect === "read" && givesList(tool) && !isBounded(tool);
  return isUnbounded ? [finding("UNBOUNDED_REPLY", "It gives a list, and no parameter limits its length")] : [];
}

function givesList(tool: Tool): boolean {
  if (!tool.output) return wordsOf(idOf(tool)).some((word) => word === "list" || word === "search");
  const view = viewSchema(tool.output);
  // An object with little beside its list is a wrapper; one with more is a thing that has a list.
  const isWrapper = view.keys().length <= 3 && !view.keys().includes("id");
  const places = [view, ...(isWrapper ? view.keys().map(view.child) : [])];
  return places.some(({ types, schemas }) => types.includes("array") && !schemas.some(({ maxItems }) => maxItems));
}

/** A destructive tool is not asked for one: a person confirms it instead. */
export function checkInverse(tool: Tool, known: Known): Finding[] {
  const lacksInverse = (writer?: Tool) =>
    writer && !writer.undo?.some((each) => each.kind === "update" || each.inverse);
  const isFinal = tool.effect === "write" && writersOf(tool, known).some(lacksInverse);
  return isFinal ? [finding("NO_INVERSE", "It writes, and nothing undoes it")] : [];
}
