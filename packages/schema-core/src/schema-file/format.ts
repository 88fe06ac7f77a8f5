import { isRecord } from "@toolrail/error-shape";
import * as v from "valibot";
import { isManaged } from "../auth.ts";
import { mapping, oneOrMany, strictMapping } from "../files/fields.ts";
import { NAMESPACE_PATTERN } from "../names.ts";
import { auth } from "./auth-format.ts";
import { failsWhen, idempotency, text, url } from "./field-formats.ts";

const tls = strictMapping({ ca: v.optional(text), cert: v.optional(text), key: v.optional(text) });

const patterns = v.optional(oneOrMany(text));
const criteria = v.pipe(
  strictMapping({ name: patterns, tag: patterns, method: patterns }),
  v.check((given) => Object.keys(given).length > 0, "needs name, tag or method"),
);
const byName = v.pipe(
  v.string("must be a tool's name, or a mapping with name, tag or method"),
  v.transform((name): Filter => ({ name: [name] })),
);
const filters = v.optional(oneOrMany(v.lazy((value) => (isRecord(value) ? criteria : byName))));

/** The keys that every schema file may have. Adapters add their own. */
export const commonKeys = {
  namespace: v.pipe(
    v.string(),
    v.regex(NAMESPACE_PATTERN, "must be up to 32 lower-case letters, digits and hyphens, starting with a letter"),
  ),
  description: v.optional(v.string()),
  refresh_from: v.optional(text),
  refresh_auth: v.optional(
    v.pipe(
      auth,
      v.check((given) => !isManaged(given), "can only read variables"),
    ),
  ),
  base_url: v.optional(url),
  origins: v.optional(v.array(text)),
  server_variables: v.optional(mapping(v.pipe(v.union([v.string(), v.number()]), v.transform(String)))),
  auth: v.optional(oneOrMany(auth)),
  cookies: v.optional(v.boolean()),
  headers: v.optional(mapping(v.pipe(v.union([v.string(), v.number(), v.boolean()]), v.transform(String)))),
  timeout_seconds: v.optional(v.pipe(v.number(), v.gtValue(0), v.maxValue(3600))),
  tls: v.optional(tls),
  idempotency: v.optional(idempotency),
  sensitive: v.optional(v.boolean()),
  fails_when: v.optional(failsWhen),
  include: filters,
  exclude: filters,
  // Each entry is checked by itself, so that one bad tool does not cost the rest.
  tools: v.nullish(mapping(v.unknown()), {}),
  prompts: v.optional(mapping(v.unknown())),
};

export type { Auth } from "./auth-format.ts";
/** Paths of PEM files, for a private service. */
export type Tls = v.InferOutput<typeof tls>;
/** A schema file, checked. */
export type SchemaFile = v.InferOutput<v.StrictObjectSchema<typeof commonKeys, undefined>>;
/** What a schema file says about the service as a whole. */
export type Service = Omit<SchemaFile, "tools" | "prompts">;

export type Filter = v.InferOutput<typeof criteria>;
