import { mapping, oneOrMany, strictMapping } from "@toolrail/schema-core";
import * as v from "valibot";
import { variableName } from "../settings/fields.ts";

const path = v.pipe(v.string(), v.nonEmpty("must not be empty"));

const event = v.pipe(
  v.string(),
  v.toLowerCase(),
  v.regex(/^\w+(\.\w+)?$/, "must be an event, or an event and its action, such as issues.opened"),
);

const webhook = strictMapping({
  loop: path,
  directory: v.optional(path),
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

export type Webhook = v.InferOutput<typeof webhook>;
