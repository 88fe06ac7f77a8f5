import type { Path } from "@toolrail/error-shape";
import { EVENT_ID, type Event, getScalarValue, parseEvents, SCALAR_STYLE, YAMLException } from "js-yaml";
import { MAX_DEPTH } from "./limits.ts";

/** A YAML text as the flat list of its nodes, which point into `source`. It has the lines of the text that was given. */
export type Parsed = { source: string; events: Event[] };

// Descriptions in real documents hold control characters, which YAML forbids. They are hidden from the parser, and kept in the values.
const CONTROLS = /[^\P{Cc}\t\n\r]/gu;

const CLOSES_BRACKET = /^ *[\]}]/;
const MAY_OPEN_BLOCK = /(^\s*|[:?-]\s+)([&!]\S*\s+){0,2}[|>][\d+-]*(\s+#|\s*$)/;

/** Throws `YAMLException`. */
export function parseYaml(text: string): Parsed {
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof YAMLException) || error.reason !== "deficient indentation") throw error;
    return parse(withBracketsIndented(text));
  }
}

function parse(source: string): Parsed {
  return { source, events: parseEvents(source.replace(CONTROLS, "\ufffd"), { maxDepth: MAX_DEPTH + 1 }) };
}

/** People close a bracket under the key that opened it, where YAML wants one more space. Blocks of text stay as they are. */
function withBracketsIndented(text: string): string {
  const places = closingLines(text);
  const blocks = parse(withSpacesAt(text, places)).events.flatMap((event) =>
    event.type === EVENT_ID.SCALAR &&
    (event.style === SCALAR_STYLE.LITERAL_BLOCK || event.style === SCALAR_STYLE.FOLDED_BLOCK)
      ? [event]
      : [],
  );
  let next = 0;
  const outsideBlocks = places.filter((place, spacesBefore) => {
    const moved = place + spacesBefore;
    while ((blocks[next]?.valueEnd ?? Number.POSITIVE_INFINITY) <= moved) next++;
    return moved < (blocks[next]?.valueStart ?? Number.POSITIVE_INFINITY);
  });
  return withSpacesAt(text, outsideBlocks);
}

/** The offsets of lines that start with a closing bracket, but for a block's first, which sets its indentation. */
function closingLines(text: string): number[] {
  const places: number[] = [];
  let previous = "";
  for (const { 0: line, index } of text.matchAll(/[^\n]+/g)) {
    if (CLOSES_BRACKET.test(line) && !MAY_OPEN_BLOCK.test(previous)) places.push(index);
    if (line.trim()) previous = line;
  }
  return places;
}

function withSpacesAt(text: string, places: number[]): string {
  return [0, ...places].map((start, index) => text.slice(start, places[index])).join(" ");
}

/** Finds where the key or item at a path starts in `source`, or else its nearest ancestor. */
export function offsetFinder({ source, events }: Parsed): (path: Path) => number | undefined {
  const startOf = (index: number) => {
    const event = events[index];
    if (event?.type === EVENT_ID.ALIAS) return event.anchorStart;
    const start = event && ("start" in event ? event.start : "valueStart" in event ? event.valueStart : -1);
    return start !== undefined && start >= 0 ? start : undefined;
  };
  const known = new Map<number, Map<string, Child>>();
  return (path) => {
    // The first event opens the document.
    let [node, offset] = [1, startOf(1)];
    for (const step of path) {
      const children = known.get(node) ?? childrenOf({ source, events }, node);
      known.set(node, children);
      const child = children.get(String(step));
      if (!child) break;
      [node, offset] = [child.value, startOf(child.start) ?? offset];
    }
    return offset;
  };
}

/** The indexes of the events at which an entry starts, and at which its value does. */
type Child = { start: number; value: number };

function childrenOf({ source, events }: Parsed, node: number): Map<string, Child> {
  const opens = (index: number) =>
    events[index]?.type === EVENT_ID.MAPPING || events[index]?.type === EVENT_ID.SEQUENCE;
  const starts: number[] = [];
  for (let index = node + 1, depth = Number(opens(node)); depth > 0; index++) {
    if (events[index]?.type === EVENT_ID.POP) depth--;
    else if (depth === 1) starts.push(index);
    if (opens(index)) depth++;
  }
  if (events[node]?.type === EVENT_ID.SEQUENCE) {
    return new Map(starts.map((start, position) => [String(position), { start, value: start }]));
  }
  const children = new Map<string, Child>();
  for (const [position, start] of starts.entries()) {
    const key = events[start];
    if (position % 2 === 0 && key?.type === EVENT_ID.SCALAR)
      children.set(getScalarValue(source, key), { start, value: start + 1 });
  }
  return children;
}
