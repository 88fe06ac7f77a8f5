import {
  type Failure,
  failure,
  holdsPlaceholder,
  type Issue,
  invalidArguments,
  isRecord,
  viewSchema,
} from "@toolrail/error-shape";
import { passedLimit } from "../sizes.ts";
import { withTimeLimit } from "../time-limit.ts";
import type { Args, Tool } from "../tool.ts";
import { decode, mapBigInts } from "./decode.ts";
import { findLossyNumbers } from "./numbers.ts";
import { findIssues } from "./validate.ts";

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
  tool: Pick<Tool, "input" | "defaults" | "other_argument_names">,
  written: unknown,
  isPending?: (value: unknown) => boolean,
): { ok: true; args: Args } | Failure {
  const given = withOwnNames(written, tool.other_argument_names);
  const view = viewSchema(tool.input);
  const complete = (args: unknown) => {
    const decoded = decode(args, view);
    return isRecord(decoded) && tool.defaults ? { ...(decode(tool.defaults, view) as Args), ...decoded } : decoded;
  };
  const issuesOf = (args: unknown): Issue[] => [
    ...findLossyNumbers(args, view),
    // Near 2^53 and beyond, a range check is approximate.
    ...findIssues(tool.input, mapBigInts(args, Number), isPending),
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
