import { isRecord } from "@toolrail/error-shape";
import { oneOrMany, strictMapping } from "@toolrail/schema-core";
import { callCheckFormat } from "@toolrail/schema-core/files";
import * as v from "valibot";
import type { Check } from "../rules/loop.ts";

export const MAX_TEXT_LENGTH = 64_000;

export const text = v.pipe(
  v.string(({ input }) => (input === null ? "must not be empty" : "must be text; put it in quotes")),
  v.trim(),
  v.nonEmpty("must not be empty"),
  v.maxLength(MAX_TEXT_LENGTH, "must be at most 64,000 characters"),
  v.excludes("\0", "must not hold a null character"),
);

/** YAML reads a bare `true` or `5` as another type, where a command line has only text. */
export const asWord = (value: unknown) =>
  typeof value === "boolean" || Number.isInteger(value) ? String(value) : value;

export const phrase = v.pipe(v.unknown(), v.transform(asWord), text);

// A shell treats a no-break space as part of a word, so a pasted check would never pass and the run would use up its
// budget.
const hasNoBreakSpace = (line: string) => /[\u00A0\u202F]/.test(line.replace(/"[^"]*"|'[^']*'/g, ""));

export const commandLine = v.pipe(
  phrase,
  v.check((line) => !hasNoBreakSpace(line), "holds a no-break space, as pasted text may; type a plain space there"),
);

const bareCommand = v.pipe(
  commandLine,
  v.transform((run) => ({ run })),
);

const commandCheck = strictMapping({ run: commandLine, allow_fewer_tests: v.optional(v.boolean()) });

const check = v.lazy((value): v.GenericSchema<unknown, Check> => {
  if (!isRecord(value)) return bareCommand;
  return ["call", "expect", "select", "args"].some((key) => key in value) ? callCheckFormat : commandCheck;
});

export const checks = v.pipe(oneOrMany(check), v.maxLength(100, "must be at most 100"));
