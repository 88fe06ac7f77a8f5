import { EVENT_ID, type Event, SCALAR_STYLE } from "js-yaml";
import type { Problem } from "../interfaces.ts";
import { lineAt } from "./typos.ts";
import type { Parsed } from "./yaml-events.ts";

const MAX_WARNINGS = 10;

// People put a space after the # of a comment, and none in #123 or #general.
const TAG = /^[ \t]+#[^\s#]/;
/** In a sentence, # also stands for "number", as in `issue # 12` and `the # of stars`. */
const NUMBER_SIGN = /^ # (\d|of\b)/;
const NOT_TEXT = /^([-+]?[\d.]+|true|false|null|~)$/i;

/** A warning for each unquoted value that goes on after ` #`, which YAML takes for a comment. It quotes none of them. */
export function findCutText({ source, events }: Parsed, file: string): Problem[] {
  if (!/[ \t]#[^\s#]| # (\d|of\b)/.test(source)) return [];
  const offsets: number[] = [];
  for (const [index, event] of events.entries()) {
    if (event.type !== EVENT_ID.SCALAR || event.style !== SCALAR_STYLE.PLAIN) continue;
    const offset = event.valueStart < 0 ? cutWhole(source, events[index - 1]) : cutEnd(source, event);
    if (offset !== undefined && offsets.push(offset) === MAX_WARNINGS) break;
  }
  return offsets.map((offset) => ({
    severity: "warning",
    file,
    line: lineAt(source, offset),
    message: 'has text that YAML cuts at " #"; put the value in quotes to keep it all, or start a comment with "  # "',
  }));
}

function cutEnd(source: string, { valueStart, valueEnd }: { valueStart: number; valueEnd: number }) {
  const after = source.slice(valueEnd, valueEnd + 200);
  if (!TAG.test(after) && !NUMBER_SIGN.test(after)) return undefined;
  const text = source.slice(valueStart, valueEnd);
  return !NOT_TEXT.test(text) && (TAG.test(after) || text.includes(" ")) ? valueEnd : undefined;
}

/** In `channel: #general`, the comment leaves the key with no value at all. */
function cutWhole(source: string, key: Event | undefined) {
  if (key?.type !== EVENT_ID.SCALAR || key.valueStart < 0) return undefined;
  return /^["']? *:[ \t]+#[^\s#]/.test(source.slice(key.valueEnd, key.valueEnd + 200)) ? key.valueEnd : undefined;
}
