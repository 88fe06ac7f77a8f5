import { isHttp, type Tool } from "@toolrail/schema-core";
import { idOf, wordSet, wordsOf } from "../words.ts";

const WRITE_VERBS = wordSet(`add cancel clear create delete destroy disable enable kick logout purge reboot remove reset
  restart revoke send shutdown signout stop trigger unsubscribe update`);

/**
 * Whether a read may change something. Some APIs act on a GET, as with `/logout` or `/auth.revoke`, and one that hands
 * out a token often makes it. An example is the author's word that the call is safe.
 */
export function mayWrite(tool: Tool): boolean {
  if (tool.examples?.length) return false;
  const named = wordsOf(idOf(tool));
  const path = isHttp(tool) ? tool.binding.path : "";
  const segments = path.replace(/\{[^}]*\}|\.json$/g, "").match(/[^/.:]+/g);
  const ending = wordsOf(segments?.at(-1) ?? "");
  if (ending.at(-1) === "token" && !path.endsWith("}")) return true;
  // Many APIs name every GET so, and then only the description can vouch for it.
  const saysItReads =
    /^(?:get|list|fetch|read|show|check|search)/i.test(tool.description) && /get|list/i.test(idOf(tool));
  return !saysItReads && [named[0], ending[0]].some((word) => WRITE_VERBS.has(word ?? ""));
}
