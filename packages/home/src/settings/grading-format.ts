import { mapping, strictMapping } from "@toolrail/schema-core";
import { LETTERS } from "@toolrail/schema-core/catalog";
import * as v from "valibot";

const positive = v.optional(v.pipe(v.number(), v.gtValue(0)));
const A_LETTER = `must be one of ${LETTERS.join(", ")}`;

/** A grade, typed in any case. */
export const letter = v.pipe(v.string(A_LETTER), v.trim(), v.toUpperCase(), v.picklist(LETTERS, A_LETTER));

/** `grading` in config.yaml. */
export const gradingFormat = v.nullish(
  strictMapping({
    /** By namespace, then by parameter. */
    values: v.nullish(mapping(v.nullish(mapping(v.nonNullish(v.unknown(), "needs a value")), {})), {}),
    judge: v.optional(v.string()),
    max_age_days: positive,
    concurrency: v.optional(v.pipe(v.number(), v.integer("must be a whole number"), v.minValue(1))),
    requests_per_second: positive,
  }),
  {},
);
