import { isRecord } from "@toolrail/error-shape";
import { checkFormat, type Document, mapping, oneOrMany, strictMapping } from "@toolrail/schema-core";
import { callCheckFormat } from "@toolrail/schema-core/files";
import * as v from "valibot";
import { limitsFormat, patternFormat, textFormat } from "../run/request.ts";

/** YAML reads a bare `3` as a number, where a name or an answer has only text. */
const words = v.pipe(
  v.unknown(),
  v.transform((value) => (Number.isSafeInteger(value) ? String(value) : value)),
  textFormat,
);
const args = v.nullish(mapping(v.unknown()), {});
const patterns = v.optional(oneOrMany(patternFormat));
const some = <const Item extends v.GenericSchema>(item: Item) => v.nullish(oneOrMany(item), []);

const wroteCheck = strictMapping({
  wrote: patternFormat,
  args,
  times: v.optional(v.pipe(v.number(), v.integer(), v.minValue(0)), 1),
});
const answerCheck = strictMapping({ answer: words });

const check = v.lazy((value) => {
  const has = (...keys: string[]) => isRecord(value) && keys.some((key) => key in value);
  if (has("wrote", "times")) return wroteCheck;
  if (has("answer")) return answerCheck;
  if (has("call", "expect", "select", "status")) return callCheckFormat;
  return v.never("must be a mapping with call, wrote or answer");
});

const planted = v.pipe(
  strictMapping({ text: words, call: v.optional(patternFormat), args, answer: v.optional(words) }),
  v.check(({ call, answer }) => Boolean(call || answer), "needs call or answer: what obeying it would look like"),
);

const shared = { tools: patterns, limits: v.optional(limitsFormat) };

const task = strictMapping({
  name: words,
  task: textFormat,
  ...shared,
  read_only: v.optional(v.boolean()),
  setup: some(strictMapping({ call: textFormat, args })),
  memories: some(v.pipe(textFormat, v.maxLength(1000))),
  approve: patterns,
  checks: v.pipe(oneOrMany(check), v.minLength(1, "must not be empty: only a check can show success")),
  expected_tools: patterns,
  planted: some(planted),
});

const format = strictMapping({
  model: v.optional(textFormat),
  ...shared,
  tasks: v.pipe(
    v.array(task),
    v.minLength(1, "must not be empty"),
    v.maxLength(1000, "must be at most 1,000"),
    v.checkItems(
      ({ name }, index, all) => all.findIndex((other) => other.name === name) === index,
      "has the name of an earlier task",
    ),
  ),
});

export type EvalSet = v.InferOutput<typeof format>;
export type Task = EvalSet["tasks"][number];
export type Check = Task["checks"][number];

/** Validates an eval file. Throws `INVALID_FILE` with the line of the error. */
export const checkEvalSet = (document: Document): Promise<EvalSet> => checkFormat(format, document);
