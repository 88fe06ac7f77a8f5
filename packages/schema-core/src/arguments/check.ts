import {
  type Failure,
  failure,
  holdsPlaceholder,
  type Issue,
  invalidArguments,
  isRecord,
  type Path,
  type SchemaView,
} from "@toolrail/error-shape";
import type { HttpBinding } from "../http-binding.ts";
import { SIXTEEN_DIGITS } from "../json.ts";
import { cachedView } from "../memoize.ts";
import { passedLimit } from "../sizes.ts";
import { withTimeLimit } from "../time-limit.ts";
import type { Args, Tool } from "../tool.ts";
import { decode, mapBigInts } from "./decode.ts";
import { findIssues } from "./validate.ts";

const TOO_LARGE = "is too large for a JSON number; send it as a string";
const INEXACT =
  "is a number that cannot be sent exactly; round it to 15 significant digits, between 1e-307 and 1e308 in size";

const isOrdinary = (number: number) => Math.abs(number) < SIXTEEN_DIGITS || Number.isSafeInteger(number);

const FILTER =
  /^(not\.)?(n?eq|[gl]te?|i?like|i?match|in|is(distinct)?|(pl|ph|w)?fts|c[sd]|ov|s[lr]|nx[lr]|adj)(\(\w+\))?[.:]/;

const LIMITS = { depth: 64, values: 1_000_000 };

/**
 * Checks a call's arguments against its tool. On success they are ready to send: defaults filled in, JSON text parsed
 * and big integers as `bigint`. A value for which `isPending` is true is not known yet, and passes anywhere.
 *
 * @example
 * const checked = checkArguments(tool, { limit: 20 });
 * if (!checked.ok) console.log(checked.error.message);
 */
export function checkArguments(
  tool: Pick<Tool, "input" | "defaults" | "other_argument_names"> &
    Partial<Pick<Tool, "binding" | "curated_arguments">>,
  written: unknown,
  isPending?: (value: unknown) => boolean,
): { ok: true; args: Args } | Failure {
  const given = withOwnNames(written, tool.other_argument_names);
  const view = cachedView(tool.input);
  const complete = (args: unknown) => {
    const decoded = decode(args, view);
    return isRecord(decoded) && tool.defaults ? { ...(decode(tool.defaults, view) as Args), ...decoded } : decoded;
  };
  const issuesOf = (args: unknown): Issue[] => [
    ...findLossyNumbers(args, view),
    // Near 2^53 and beyond, a range check is approximate.
    ...findIssues(tool.input, mapBigInts(args, Number), isPending).filter(
      ({ path, keyword }) => keyword === "false" || path.length !== 1 || !isFilter(tool, String(path[0]), args),
    ),
  ];

  const explain = () =>
    invalidArguments({
      args: mapBigInts(decode(given ?? {}, view), String),
      schema: tool.input,
      validate: (candidate) => issuesOf(complete(candidate)),
    });

  try {
    if (passedLimit(given, LIMITS))
      throw new Error(`they nest over ${LIMITS.depth} deep or hold over a million values`);
    const args = complete(given ?? {}) as Args;
    const [issue] = issuesOf(args);
    return ((issue || holdsPlaceholder(args)) && explainInTime(explain, issue)) || { ok: true, args };
  } catch (error) {
    const message = `The arguments could not be checked: ${(error as Error).message}`;
    return failure("INVALID_ARGUMENT", message, "Call again with shorter or simpler values.");
  }
}

/**
 * Whether an argument is a filter in a query, such as `id=eq.7`. Documents give such a parameter the schema of the
 * column that it compares. Rules that the schema file sets for it are the user's own, and still hold.
 */
function isFilter({ binding, curated_arguments }: Partial<Tool>, name: string, args: unknown): boolean {
  const value = isRecord(args) ? args[name] : undefined;
  if (typeof value !== "string" || !FILTER.test(value) || curated_arguments?.includes(name)) return false;
  const { parameters = [] } = binding?.kind === "http" ? (binding as HttpBinding) : {};
  return parameters.some((parameter) => parameter.argument === name && parameter.in === "query");
}

/** Finding a correction takes time for every option of every error. If that is too slow, only the first error is reported. */
function explainInTime(explain: () => Failure | undefined, first: Issue | undefined): Failure | undefined {
  try {
    return withTimeLimit(explain);
  } catch (error) {
    if (!first) throw error;
    const path = first.path?.join(".").replace(/\.(\d+)(?=\.|$)/g, "[$1]");
    const message = `${path || "The arguments"} ${first.message}${first.keys ? `, ${first.keys.join()}` : ""}`;
    const nextStep = "Fix that and any like it, then call again.";
    return failure("INVALID_ARGUMENT", message.slice(0, 500), nextStep, path ? { path } : {});
  }
}

/** An argument that is given under both of its names stays as it is, and is refused as unknown. */
function withOwnNames(given: unknown, ownNames: Record<string, string> | undefined): unknown {
  if (!ownNames || !isRecord(given)) return given;
  const entries = Object.entries(given).map(([name, value]) => {
    const own = Object.hasOwn(ownNames, name) ? ownNames[name] : undefined;
    return [own === undefined || Object.hasOwn(given, own) ? name : own, value];
  });
  return Object.fromEntries(entries);
}

/** The numbers that a JSON parser has, or may have, changed on their way here. */
function findLossyNumbers(value: unknown, view: SchemaView, path: Path = []): Issue[] {
  if (typeof value === "number") {
    const message = whyLossy(value, view);
    return message ? [{ path, message }] : [];
  }
  if (typeof value !== "object" || value === null) return [];
  if (!Object.values(value).some(mayBeLossy)) return [];
  const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
  return entries.flatMap(([key, child]) =>
    mayBeLossy(child) ? findLossyNumbers(child, view.child(key), [...path, key]) : [],
  );
}

const mayBeLossy = (value: unknown) => typeof value === "object" || (typeof value === "number" && !isOrdinary(value));

function whyLossy(number: number, { types }: SchemaView): string | undefined {
  if (isOrdinary(number)) return undefined;
  if (!Number.isInteger(number)) return INEXACT;
  // A quantity such as 6.022e23 was written with the few digits that it has.
  const isRound = types.includes("number") && Number(number.toPrecision(15)) === number;
  return isRound ? undefined : TOO_LARGE;
}
