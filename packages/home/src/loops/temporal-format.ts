import { strictMapping } from "@toolrail/schema-core";
import * as v from "valibot";
import { variableName } from "../settings/fields.ts";

const text = v.optional(v.pipe(v.string(), v.nonEmpty()));
const tlsFiles = strictMapping({ ca: text, cert: text, key: text });

/** With an `address`, the loop commands run on Temporal. The adapter has the defaults. */
export const temporalFormat = v.nullish(
  strictMapping({
    address: text,
    namespace: text,
    task_queue: text,
    judge_queue: text,
    remote: text,
    lease_seconds: v.optional(v.pipe(v.number(), v.minValue(2))),
    key_env: v.optional(variableName),
    tls: v.optional(
      v.lazy((value) =>
        typeof value === "object" ? tlsFiles : v.literal(true, "must be true, or name ca, cert and key"),
      ),
    ),
  }),
  {},
);
