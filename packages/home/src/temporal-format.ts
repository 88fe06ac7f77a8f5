import { strictMapping } from "@toolrail/schema-core";
import * as v from "valibot";

const name = v.pipe(v.string(), v.nonEmpty());

/** With an `address`, the loop commands run on Temporal. */
export const temporalFormat = v.nullish(
  strictMapping({
    address: v.optional(name),
    namespace: v.optional(name, "default"),
    task_queue: v.optional(name, "toolrail"),
    judge_queue: v.optional(name),
    remote: v.optional(name, "origin"),
    lease_seconds: v.optional(v.pipe(v.number(), v.minValue(2)), 30),
  }),
  {},
);
