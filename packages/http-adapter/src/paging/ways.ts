import { isRecord } from "@toolrail/error-shape";
import { selectFrom } from "@toolrail/schema-core/calls";
import type { Paging } from "@toolrail/schema-core/http";
import type { Clues } from "./clues.ts";
import { byOffset, byPage, nextNumber, nextOffset } from "./counting.ts";
import { byCursor, isNoCursor, moveTo } from "./cursors.ts";
import { byId } from "./ids.ts";
import { byLink, byUrl, followUrl } from "./links.ts";
import type { Move, Way } from "./page.ts";
import { parameterOf, takesArgument } from "./parameters.ts";
import { byRange } from "./ranges.ts";
import { looksLikeFullPage, saysListGoesOn } from "./signs.ts";
import type { FindStep, Reading, Step } from "./step.ts";

/** The next page and the way to it, the end, more that cannot be reached, or a full page with no way on. */
export type Next = (Move & { by: Way }) | "end" | "stuck" | "unsure";

/** In order of trust: what the API says outright comes before what we count. */
const WAYS: [Way, FindStep][] = [
  ["link", byLink],
  ["url", byUrl],
  ["cursor", byCursor],
  ["id", byId],
  ["offset", byOffset],
  ["page", byPage],
  ["range", byRange],
];

export function findNext(clues: Clues, reading: Reading): Next {
  const { paging } = reading.tool.binding;
  // Once a way has worked, its absence is the end. Another would start again from the caller's own arguments.
  const ways = paging ? [declaredWay(paging)] : WAYS.filter(([way]) => way === (reading.page?.by ?? way));
  let isStuck = clues.hasMore === true;
  for (const [by, findStep] of ways) {
    const step = findStep(clues, reading);
    if (isRecord(step)) return { ...step, by };
    if (step === "end") return isStuck ? "stuck" : "end";
    isStuck ||= step === "stuck";
  }
  if (isStuck) return "stuck";
  if (reading.page || paging) return "end";
  if (saysListGoesOn(clues)) return "stuck";
  return looksLikeFullPage(clues) ? "unsure" : "end";
}

function declaredWay({ type, param = "", next = "" }: Paging): [Way, FindStep] {
  const findStep = (clues: Clues, reading: Reading): Step => {
    const { tool, args, reply } = reading;
    if (type === "link") return byLink({ ...clues, items: clues.items ?? [] }, reading);
    const argument = tool.binding.parameters.find(({ name }) => name === param)?.argument ?? param;
    const parameter = parameterOf(tool.input, args, param in tool.input.properties ? param : argument);
    if (type !== "url" && !takesArgument(tool, parameter.argument)) {
      throw new Error(`paging.param is ${param}, which this tool does not take`);
    }
    if (type === "offset" || type === "page") {
      if (!clues.items && reply.data !== undefined) throw new Error("paging.items finds no list in the reply");
      return (type === "offset" ? nextOffset : nextNumber)(parameter, clues, reading);
    }
    const value = selectFrom(reply.data ?? null, next);
    if (isNoCursor(value) || clues.hasMore === false) return "end";
    return type === "url" ? followUrl(String(value), reading) : moveTo(value, parameter);
  };
  return [type, findStep];
}
