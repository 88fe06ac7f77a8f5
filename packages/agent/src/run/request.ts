import { ToolrailError } from "@toolrail/error-shape";
import { oneOrMany, strictMapping } from "@toolrail/schema-core";
import * as v from "valibot";
import type { AskRequest, Limits } from "./types.ts";

export const DEFAULT_LIMITS: Limits = { turns: 30, tokens: 1_000_000, minutes: 10 };

const upTo = (max: number) => {
  const message = `must be a number above 0, up to ${max.toLocaleString("en")}`;
  return v.optional(v.pipe(v.number(message), v.gtValue(0, message), v.maxValue(max, message)));
};

export const limitsFormat = strictMapping({ turns: upTo(10_000), tokens: upTo(1e10), minutes: upTo(10_000) });

export const textFormat = v.pipe(
  v.string("must be text; put it in quotes"),
  v.trim(),
  v.nonEmpty("must not be empty"),
  v.maxLength(1_000_000, "must be at most a million characters"),
);

export const patternFormat = v.pipe(
  v.string(),
  v.regex(/^[\w*-]+$/, "must be a tool's name or a namespace, with * for any characters"),
);

const requestFormat = strictMapping({
  task: textFormat,
  model: v.optional(v.string()),
  tools: v.optional(oneOrMany(patternFormat)),
  read_only: v.optional(v.boolean()),
  memory: v.optional(v.boolean()),
  limits: v.optional(limitsFormat),
  // The id is used as a file name and as the prefix of each idempotency key.
  run_id: v.optional(v.pipe(v.string(), v.regex(/^[\w-]{1,100}$/, "must be 1 to 100 letters, digits, - or _"))),
});

function checked<Format extends v.GenericSchema>(format: Format, value: unknown): v.InferOutput<Format> {
  const result = v.safeParse(format, value);
  if (result.success) return result.output;
  const path = v.getDotPath(result.issues[0]) ?? "request";
  throw new ToolrailError("INVALID_ARGUMENT", `${path} ${result.issues[0].message}`, "Fix that, then ask again.", {
    path,
  });
}

export function checkRequest(request: AskRequest): AskRequest {
  return { ...checked(requestFormat, request), limits: checkLimits(request.limits) };
}

/** Validates limits, and drops the undefined ones so that they do not replace a default. */
export function checkLimits(limits: Partial<Limits> = {}): Partial<Limits> {
  return Object.fromEntries(Object.entries(checked(limitsFormat, limits)).filter(([, value]) => value !== undefined));
}
