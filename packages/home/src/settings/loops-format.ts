import { mapping, oneOrMany, strictMapping } from "@toolrail/schema-core";
import * as v from "valibot";
import { variableName } from "./fields.ts";

const text = v.pipe(v.string(), v.nonEmpty("must not be empty"));
const optionalText = v.optional(v.pipe(v.string(), v.nonEmpty()));

const event = v.pipe(
  v.string(),
  v.toLowerCase(),
  v.regex(/^\w+(\.\w+)?$/, "must be an event, or an event and its action, such as issues.opened"),
);

const webhook = strictMapping({
  loop: text,
  directory: v.optional(text),
  secret_env: variableName,
  events: v.optional(v.nonNullable(oneOrMany(event), "is empty; list events, or remove the key")),
});

/** `webhooks` in config.yaml. */
export const webhooksFormat = v.nullish(
  v.pipe(
    mapping(webhook),
    v.check(
      (webhooks) => Object.keys(webhooks).every((name) => /^[\w-]{1,64}$/.test(name)),
      "must be named with only letters, digits, _ and -",
    ),
  ),
  {},
);

const offeredLoop = strictMapping({
  loop: text,
  directory: v.optional(text),
  description: v.optional(text),
  /** Required, since a loop runs commands on the server's machine. */
  callers: oneOrMany(text),
});

/** `a2a` in config.yaml. */
export const a2aFormat = v.nullish(strictMapping({ loops: v.nullish(mapping(offeredLoop), {}) }), {});

const tlsFiles = strictMapping({ ca: optionalText, cert: optionalText, key: optionalText });

/** `temporal` in config.yaml. With an `address`, the loop commands run on Temporal. The adapter has the defaults. */
export const temporalFormat = v.nullish(
  strictMapping({
    address: optionalText,
    namespace: optionalText,
    task_queue: optionalText,
    judge_queue: optionalText,
    remote: optionalText,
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
