import { mapping, oneOrMany, strictMapping } from "@toolrail/schema-core";
import * as v from "valibot";

const text = v.pipe(v.string(), v.nonEmpty("must not be empty"));

const offeredLoop = strictMapping({
  loop: text,
  directory: v.optional(text),
  description: v.optional(text),
  /** Required, since a loop runs commands on the server's machine. */
  callers: oneOrMany(text),
});

/** `a2a` in config.yaml. */
export const a2aFormat = v.nullish(strictMapping({ loops: v.nullish(mapping(offeredLoop), {}) }), {});
