import { keyword, mapping, oneOrMany, strictMapping } from "@toolrail/schema-core";
import { CALLER_TOKENS, LOOP_CALLER } from "@toolrail/schema-core/catalog";
import * as v from "valibot";
import { policyFormat, variableName, wholeNumber } from "./fields.ts";

const count = (fallback: number) => v.nullish(wholeNumber, fallback);

const origin = v.pipe(
  v.string(),
  v.check(
    (url) => /^https?:\/\/[^@?#/*]+\/?$/i.test(url) && URL.canParse(url),
    "must be a scheme and a host with no path, such as https://tools.example.com",
  ),
  v.transform((url) => new URL(url).origin),
);

const hostName = v.pipe(
  v.string(),
  v.regex(/^([\w.-]+|\[[\da-f:]+\])$/i, "must be a host's name alone, with no scheme or port"),
  v.toLowerCase(),
);

const notify = v.pipe(
  strictMapping({
    command: v.optional(v.pipe(v.string(), v.trim(), v.nonEmpty("must not be empty"))),
    pass_env: v.nullish(oneOrMany(variableName), []),
    // A webhook's address is its credential, so it is never written in the file.
    url_env: v.optional(variableName),
  }),
  v.check(
    ({ command, url_env }) => (command === undefined) !== (url_env === undefined),
    "needs either command or url_env",
  ),
);

/** `server` in config.yaml. */
export const serverFormat = v.nullish(
  strictMapping({
    url: v.optional(origin),
    allowed_hosts: v.nullish(oneOrMany(hostName), []),
    allowed_origins: v.nullish(oneOrMany(origin), []),
    max_body_bytes: count(4 * 1024 * 1024),
    requests_per_minute: count(60_000),
    shutdown_seconds: v.nullish(v.pipe(wholeNumber, v.maxValue(86_400, "must be at most 86400, a day")), 30),
    notify: v.optional(notify),
  }),
  {},
);

/** What may be granted to a named caller, or to all the subjects of an issuer. */
const grant = {
  policy: v.optional(v.nonNullable(policyFormat, "is empty; give it rules, or remove the key")),
  selection: v.optional(v.string("must be the name of one of selections")),
  direct: v.optional(v.boolean()),
  confirm_in_client: v.optional(v.boolean()),
};

const caller = strictMapping({
  token_env: v.optional(variableName),
  /** A second token, which the agent is not given. It alone can then connect an account for the caller. */
  person_token_env: v.optional(variableName),
  role: v.optional(keyword(["agent", "operator"])),
  ...grant,
});

function callerProblems([name, { token_env, role }]: [string, v.InferOutput<typeof caller>]): string[] {
  // A name has no colon, so it cannot be mistaken for an OAuth subject.
  if (!/^[a-z][a-z0-9_-]{0,63}$/.test(name)) return [`has ${name}, but a name is lower-case letters, digits, - and _`];
  if (name === LOOP_CALLER) return [`has ${name}, which is the name that loops work under; choose another`];
  if (Object.hasOwn(CALLER_TOKENS, name))
    return token_env || role ? [`has ${name}, whose token and role are fixed`] : [];
  return token_env ? [] : [`has ${name} with no token_env`];
}

/** `callers` in config.yaml. */
export const callersFormat = v.nullish(
  v.pipe(
    mapping(caller),
    v.check(
      (callers) => Object.entries(callers).flatMap(callerProblems).length === 0,
      ({ input }) => Object.entries(input).flatMap(callerProblems).join("; "),
    ),
  ),
  {},
);

const secureUrl = v.pipe(
  v.string(),
  v.check(
    (url) =>
      /^(https:\/\/|http:\/\/(localhost|127\.0\.0\.1|\[::1\])(:\d+)?(\/|$))[^#@]*$/i.test(url) && URL.canParse(url),
    "must be an https URL, or an http one on loopback",
  ),
);

/** `oauth` in config.yaml. */
export const oauthFormat = v.optional(
  strictMapping({
    issuer: secureUrl,
    jwks_url: secureUrl,
    audience: v.optional(oneOrMany(v.pipe(v.string(), v.nonEmpty("must not be empty")))),
    scope: v.optional(v.pipe(v.string(), v.regex(/^[!#-[\]-~]+$/, "must be one scope"))),
    operator_scope: v.optional(v.pipe(v.string(), v.regex(/^[!#-[\]-~]+$/, "must be one scope"))),
    ...grant,
  }),
);
