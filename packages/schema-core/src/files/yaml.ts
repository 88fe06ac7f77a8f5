import type { Path } from "@toolrail/error-shape";
import {
  CORE_SCHEMA,
  constructFromEvents,
  defineScalarTag,
  EVENT_ID,
  floatCoreTag,
  intCoreTag,
  mergeTag,
  SCALAR_STYLE,
  type ScalarTagDefinition,
  YAMLException,
} from "js-yaml";
import { isInexact } from "../json.ts";
import { findCutText } from "./cut-text.ts";
import type { Document } from "./document-type.ts";
import { checkDensity, checkExpandedSize, TOO_DEEP } from "./limits.ts";
import { invalidFile } from "./problems.ts";
import { CURLY_QUOTES, findTypoNear, lineAt, ODD_SPACE, SPACES } from "./typos.ts";
import { offsetFinder, type Parsed, parseYaml } from "./yaml-events.ts";

const MAX_MERGED_KEYS = 1_000_000;

const SCHEMA = CORE_SCHEMA.withTags(
  mergeTag,
  keepingDigits(intCoreTag),
  keepingDigits(floatCoreTag),
  // JSON has neither dates nor bytes.
  ["timestamp", "binary"].map((name) =>
    defineScalarTag(`tag:yaml.org,2002:${name}`, { resolve: (text) => text, identify: () => false }),
  ),
);

/** Clearer messages for the parser's errors, by how those start. */
const REASONS: [start: string, message: string][] = [
  ["tab characters", "is indented with a tab, which YAML forbids; use spaces"],
  ["nesting exceeded", TOO_DEEP],
  ["merge keys exceeded", "copies more than a million keys with <<"],
  ["unknown escape", "has a backslash in double quotes that escapes nothing; use single quotes, or double it"],
];

/** Throws `INVALID_FILE` with the line of the error. */
export function fromYaml(text: string, file: string): Document {
  checkDensity(text, file, ",:-?[{", 5);
  let parsed: Parsed | undefined;
  let values: unknown[];
  try {
    parsed = parseYaml(text);
    values = constructFromEvents(parsed.events, { ...parsed, schema: SCHEMA, maxTotalMergeKeys: MAX_MERGED_KEYS });
  } catch (error) {
    throw error instanceof YAMLException ? invalidFile({ file, ...explain(error) }) : error;
  }
  // A trailing `---` starts an empty document, which is ignored.
  const [value = null, ...others] = values.filter((each) => each !== null);
  if (others.length > 0)
    throw invalidFile({ file, message: "holds more than one YAML document; keep one, without ---" });

  checkExpandedSize(value, file);

  const doubt = findDoubt(parsed);
  const warnings = findCutText(parsed, file);
  const findLine = lineFinder(text);
  return {
    file,
    value,
    lineOf: async (path) => findLine(path),
    ...(doubt && { doubt }),
    ...(warnings.length > 0 && { warnings }),
  };
}

/** Finds the line of a path in YAML or JSON. It parses only when it is first asked, so a valid file keeps no events. */
export function lineFinder(text: string): (path: Path) => number | undefined {
  let found: { source: string; offsetOf: ReturnType<typeof offsetFinder> } | undefined;
  return (path) => {
    try {
      if (!found) {
        const parsed = parseYaml(text);
        found = { source: parsed.source, offsetOf: offsetFinder(parsed) };
      }
    } catch {
      found = { source: text, offsetOf: () => undefined };
    }
    const offset = found.offsetOf(path);
    return offset === undefined ? undefined : lineAt(found.source, offset);
  };
}

const LEADING_ZERO = /^[-+]?0\d/;

/** A tag for numbers under which one that would lose digits, such as the postal code 02134, stays text. */
function keepingDigits(tag: ScalarTagDefinition<number>): ScalarTagDefinition {
  return {
    ...tag,
    resolve(text, ...rest) {
      const number = tag.resolve(text, ...rest);
      if (typeof number !== "number") return number;
      if (LEADING_ZERO.test(text)) return text;
      if (tag === intCoreTag) return Number.isSafeInteger(number) ? number : String(BigInt(text));
      return isInexact(text) ? text : number;
    },
  };
}

function explain({ reason, mark }: YAMLException): { line?: number; message: string } {
  if (!mark) return { message: `is not valid YAML: ${reason}` };
  const { buffer, position } = mark;
  const line = mark.line + 1;
  if (reason === "duplicated mapping key") {
    const [key] = buffer.slice(position, position + 100).split(/["']?\s*:(?:\s|$)|["']:|\n/, 1);
    return { line, message: `has the key ${key} twice in one mapping` };
  }
  if (reason.includes("complex keys")) {
    // The parser does not say where.
    const braces = buffer.search(/[:-] +\{\{/);
    const message = "has a list or a mapping as a key; put text such as {{name}} in quotes";
    return { ...(braces >= 0 && { line: lineAt(buffer, braces) }), message };
  }
  const known = REASONS.find(([start]) => reason.startsWith(start));
  if (known) return { line, message: known[1] };
  const hasColon = reason.startsWith("bad indentation") && buffer[position] === ":";
  const cause = hasColon ? "a colon is out of place; check the indentation, or put the text in quotes" : reason;
  return findTypoNear(buffer, position) ?? { line, message: `is not valid YAML: ${cause}` };
}

const MAY_HOLD_DOUBT = new RegExp(`[${SPACES}“„‘]`);
const SPACE_AS_SYNTAX = new RegExp(`^(-|[\\w$/{}.-]+:)?[${SPACES}]`);
const SPACE_AT_EDGE = new RegExp(`^[${SPACES}]|[${SPACES}]$`);
// These characters do no harm in prose.
const PROSE_KEY = /^(description|details|summary|title)["']?\s*:/;
const IN_CURLY_QUOTES = /^[“„][^“”]*[“”]?$|^‘[^’]*’?$/;

/** YAML reads unusual spaces and curly quotes as ordinary characters. */
function findDoubt({ source, events }: Parsed): Document["doubt"] {
  if (!MAY_HOLD_DOUBT.test(source)) return undefined;
  for (const [index, event] of events.entries()) {
    if (event.type !== EVENT_ID.SCALAR || event.style !== SCALAR_STYLE.PLAIN || event.valueStart < 0) continue;
    const { valueStart: start, valueEnd: end } = event;
    const text = source.slice(start, end);
    if (!MAY_HOLD_DOUBT.test(text)) continue;
    const key = events[index - 1];
    if (key?.type === EVENT_ID.SCALAR && key.valueStart >= 0 && PROSE_KEY.test(source.slice(key.valueStart, start)))
      continue;
    const at = (message: string) => ({ line: lineAt(source, start), message });
    const startsLine = /(^|\n) *$/.test(source.slice(Math.max(0, start - 200), start));
    if (SPACE_AT_EDGE.test(text) || (startsLine && SPACE_AS_SYNTAX.test(text))) return at(ODD_SPACE);
    if (IN_CURLY_QUOTES.test(text)) return at(`${CURLY_QUOTES}, or put straight ones around them to keep them`);
  }
  return undefined;
}
