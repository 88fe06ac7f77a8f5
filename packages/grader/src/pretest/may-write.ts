import { isHttp, type Tool } from "@toolrail/schema-core";
import { isTask } from "@toolrail/schema-core/calls";
import { isUndescribed } from "../design/description.ts";
import type { Known } from "../parts.ts";
import { idOf, wordSet, wordsOf } from "../words.ts";

const WRITE_VERBS = wordSet(`activate add approve cancel clear create deactivate delete destroy disable enable erase
  insert kick kill logoff logout pause publish purge reboot regenerate reject remove rename reset restart revoke send
  shutdown signout stop submit subscribe terminate toggle trigger uninstall unpublish unsubscribe update`);

/**
 * Whether a read may change something. Some APIs act on a GET, as with `/logout` or `/auth.revoke`, and one that hands
 * out a token often makes it. An example is the author's word that the call is safe.
 */
export function mayWrite(tool: Tool, known: Known): boolean {
  if (tool.examples?.length) return false;
  const steps = isTask(tool) ? tool.binding.uses.flatMap((name) => known.get(name) ?? []) : [];
  return looksLikeWrite(tool) || steps.some((step) => !step.examples?.length && looksLikeWrite(step));
}

function looksLikeWrite(tool: Tool): boolean {
  const named = wordsOf(idOf(tool));
  const path = isHttp(tool) ? tool.binding.path : "";
  const segments = path.replace(/\{[^}]*\}|\.json$/g, "").match(/[^/.:]+/g);
  const ending = wordsOf(segments?.at(-1) ?? "");
  if (ending.at(-1) === "token" && !path.endsWith("}")) return true;
  // Many APIs name every GET so, and then only the description can vouch for it. "GET /logout" does not.
  const saysItReads =
    named.some((word) => word === "get" || word === "list") &&
    /^(?:get|list|fetch|read|show|check|search)(?:e?s)?\b/i.test(tool.description) &&
    !isUndescribed(tool);
  return !saysItReads && [named[0], ending[0]].some((word) => WRITE_VERBS.has(word ?? ""));
}
