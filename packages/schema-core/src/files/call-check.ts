import * as v from "valibot";
import { invalidSelect } from "../replies/select.ts";
import { mapping, strictMapping } from "./fields.ts";

const text = v.pipe(
  v.string(({ input }) => (input === null ? "must not be empty" : "must be text; put it in quotes")),
  v.trim(),
  v.nonEmpty("must not be empty"),
);

/** A read and what it must give, as loop files and eval files write it. */
export const callCheckFormat = v.pipe(
  strictMapping({
    call: text,
    args: v.optional(mapping(v.unknown()), {}),
    select: v.optional(
      v.pipe(
        text,
        v.check((expression) => !invalidSelect(expression), "must be a JMESPath expression"),
      ),
    ),
    expect: v.optional(v.unknown()),
    status: v.optional(v.pipe(v.number(), v.integer())),
  }),
  v.check(
    ({ expect, status }) => expect !== undefined || status !== undefined,
    "needs expect (the value that the reply must have) or status",
  ),
);

/** A check made through the catalog. */
export type CallCheck = v.InferOutput<typeof callCheckFormat>;
