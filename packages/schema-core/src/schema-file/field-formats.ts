import * as v from "valibot";
import { strictMapping } from "../files/fields.ts";
import { isCallerToken } from "../names.ts";
import { invalidSelect } from "../replies/select.ts";

/** Text that is not empty. */
export const text = v.pipe(v.string(), v.nonEmpty("must not be empty"));

/** The name of a variable. Its messages never repeat the value, because people paste the secret itself here. */
export const variable = v.pipe(
  v.string("must be the name of a variable"),
  v.regex(/^[A-Za-z_][A-Za-z0-9_]*$/, "must be the name of a variable, such as SHOP_TOKEN, and not its value"),
  v.check((name) => !isCallerToken(name), "holds a token for Toolrail's own server; use another variable"),
);

/** An http or https URL with no user or password. */
export const url = v.pipe(
  v.string(),
  v.check((value) => /^https?:\/\//i.test(value) && URL.canParse(value), "must be an http:// or https:// URL"),
  v.check((value) => !/^[^/]*\/\/[^/?#]*@/.test(value), "must not hold a user or password; use auth"),
);

const condition = v.pipe(
  v.string("must be a JMESPath expression, or false"),
  v.check((expression) => !invalidSelect(expression), "is not valid JMESPath"),
  // A bare `false` is a field's name to JMESPath, so the rule would mean something else without saying so.
  v.check(
    (expression) => !/[=!]=\s*(?:true|false)\b/.test(expression),
    "must have true and false in backticks, as in ok == `false`",
  ),
);

export const failsWhen = v.lazy((value) => (value === false ? v.literal(false) : condition));

export const idempotency = strictMapping({
  header: v.optional(text, "Idempotency-Key"),
  retention_hours: v.optional(v.pipe(v.number(), v.gtValue(0)), 24),
});

/** The header in which an API takes a write's key, and for how long it remembers one. */
export type Idempotency = v.InferOutput<typeof idempotency>;
