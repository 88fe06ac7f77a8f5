import { isRecord, type JsonSchema } from "@toolrail/error-shape";
import * as v from "valibot";
import { keyword, mapping, oneOrMany, strictMapping } from "../files/fields.ts";
import { isCallerToken, NAMESPACE_PATTERN } from "../names.ts";
import { isReference, type Reference } from "../references.ts";
import type { Pin } from "../tool.ts";
import { mcpServerFormat } from "./mcp-server.ts";

const text = v.pipe(v.string(), v.nonEmpty("must not be empty"));
const word = v.pipe(v.string(), v.regex(/^[\w-]+$/, "must be only letters, digits, _ and -"));
const args = mapping(v.unknown());

// The message must not repeat the value: people paste the secret itself here.
const variable = v.pipe(
  v.string("must be the name of a variable"),
  v.regex(/^[A-Za-z_][A-Za-z0-9_]*$/, "must be the name of a variable, such as SHOP_TOKEN, and not its value"),
  v.check((name) => !isCallerToken(name), "holds a token for Toolrail's own server; use another variable"),
);

const url = v.pipe(
  v.string(),
  v.check((value) => /^https?:\/\//i.test(value) && URL.canParse(value), "must be an http:// or https:// URL"),
  v.check((value) => !/^[^/]*\/\/[^/?#]*@/.test(value), "must not hold a user or password; use auth"),
);

/** The OpenAPI security scheme that an entry answers. Without it, the entry serves every operation. */
const scheme = v.optional(text);

const auth = v.pipe(
  v.unknown(),
  v.transform((value) => (isRecord(value) ? { ...value, type: String(value.type).toLowerCase() } : value)),
  v.variant("type", [
    v.strictObject({ type: v.literal("bearer"), env: variable, scheme }),
    v.strictObject({ type: v.literal("header"), name: text, prefix: v.optional(text), env: variable, scheme }),
    v.strictObject({ type: v.literal("query"), name: text, env: variable, scheme }),
    v.strictObject({ type: v.literal("cookie"), name: text, env: variable, scheme }),
    // `env` holds `user:password`, or the password alone beside `username_env`.
    v.strictObject({ type: v.literal("basic"), username_env: v.optional(variable), env: variable, scheme }),
    v.strictObject({
      type: v.literal("oauth2"),
      token_url: url,
      client_id_env: variable,
      client_secret_env: variable,
      scopes: v.optional(v.array(text)),
      scheme,
    }),
  ]),
);

const tls = strictMapping({ ca: v.optional(text), cert: v.optional(text), key: v.optional(text) });

const paging = v.pipe(
  strictMapping({
    type: keyword(["link", "url", "cursor", "offset", "page"]),
    /** The argument that moves: for cursor, offset and page. */
    param: v.optional(text),
    /** JMESPath to the next cursor or URL. */
    next: v.optional(text),
    /** JMESPath to the page's items. */
    items: v.optional(text),
  }),
  v.check(({ type, param }) => type === "link" || type === "url" || param !== undefined, "needs param"),
  v.check(({ type, next }) => (type !== "cursor" && type !== "url") || next !== undefined, "needs next"),
);

const orFalse = <Format extends v.GenericSchema>(format: Format) =>
  v.lazy((value) => (value === false ? v.literal(false) : format));

const call = { tool: text, args: v.optional(args) };
const undo = strictMapping({ ...call, read: v.optional(orFalse(strictMapping(call))) });

const idempotency = strictMapping({
  header: v.optional(text, "Idempotency-Key"),
  retention_hours: v.optional(v.pipe(v.number(), v.gtValue(0)), 24),
});

const jsonSchema = v.custom<JsonSchema>(isRecord, "must be a JSON Schema, such as { type: string }");

const variablePin = v.pipe(
  strictMapping({ $env: variable }),
  v.transform(({ $env }): Pin => ({ env: $env })),
);
// Each of these would otherwise be sent as it is written.
const NEAR_VARIABLE = /"\$env":|^"\$\{\w+\}"$|^"\$[A-Z][A-Z\d]*_[A-Z\d_]+"$|^\{"env":"\w+"\}$/;
const valuePin = v.pipe(
  v.unknown(),
  v.check((value) => !NEAR_VARIABLE.test(JSON.stringify(value)), "must be a plain value, or only { $env: NAME }"),
  v.transform((value): Pin => ({ value })),
);
const pins = mapping(v.lazy((value) => (isRecord(value) && "$env" in value ? variablePin : valuePin)));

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

/** What an entry under `tools` may say about any tool, even one made of steps. */
const wording = {
  description: v.optional(text),
  details: v.optional(v.string()),
  aliases: v.optional(oneOrMany(text)),
  effect: v.optional(keyword(["read", "write", "destructive"])),
  examples: v.optional(v.array(args)),
  select: v.optional(text),
  cache_seconds: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(30 * 24 * 60 * 60))),
};

/** What it may say about a tool that makes one call, whatever its source. */
const curation = {
  ...wording,
  name: v.optional(word),
  hide: v.optional(oneOrMany(text)),
  pin: v.optional(pins),
  paging: v.optional(orFalse(paging)),
  undo: v.optional(orFalse(undo)),
  idempotency: v.optional(orFalse(idempotency)),
};

/** What a tool that is written by hand takes and gives. */
const signature = {
  description: text,
  params: v.nullish(mapping(jsonSchema), {}),
  required: v.optional(v.array(text), []),
  output: v.optional(v.custom<JsonSchema>(isRecord, "must be a JSON Schema")),
  tags: v.optional(v.array(text)),
};

export const curatedTool = strictMapping({ ...curation, params: v.optional(mapping(jsonSchema)) });

export const declaredTool = strictMapping({
  ...curation,
  ...signature,
  method: v.pipe(
    keyword(["get", "head", "options", "query", "post", "put", "patch", "delete"]),
    v.transform((method) => method.toUpperCase()),
  ),
  path: v.pipe(v.string(), v.startsWith("/", "must start with /")),
  content_type: v.optional(text),
});

const reference = v.custom<Reference>(isReference, "must be a reference, such as { $from: $args.items }");

const step = strictMapping({
  tool: text,
  args: v.nullish(args, {}),
  pin: v.optional(pins),
  handle: v.optional(word),
  for_each: v.optional(reference),
  when: v.optional(reference),
  optional: v.optional(v.boolean()),
});

export const declaredTask = strictMapping({
  ...wording,
  ...signature,
  params: v.nullish(
    v.pipe(
      mapping(jsonSchema),
      v.check(
        (given) => Object.keys(given).every((name) => /^[\w-]{1,64}$/.test(name)),
        "must be named with only letters, digits, _ and -",
      ),
    ),
    {},
  ),
  steps: v.pipe(v.array(step), v.minLength(1, "must have a step"), v.maxLength(200, "must have at most 200 steps")),
  result: v.optional(v.unknown()),
  allow_irreversible: v.optional(v.boolean()),
});

export const schemaFile = strictMapping({
  namespace: v.pipe(
    v.string(),
    v.regex(NAMESPACE_PATTERN, "must be up to 32 lower-case letters, digits and hyphens, starting with a letter"),
  ),
  description: v.optional(v.string()),
  openapi: v.optional(text),
  flowmcp: v.optional(text),
  mcp: v.optional(mcpServerFormat(variable, url)),
  trust_hints: v.optional(v.boolean()),
  refresh_from: v.optional(text),
  refresh_auth: v.optional(auth),
  base_url: v.optional(url),
  origins: v.optional(v.array(text)),
  server_variables: v.optional(mapping(v.pipe(v.union([v.string(), v.number()]), v.transform(String)))),
  server_params: v.optional(mapping(strictMapping({ env: variable, origins: v.optional(v.array(text)) }))),
  auth: v.optional(oneOrMany(auth)),
  headers: v.optional(mapping(v.pipe(v.union([v.string(), v.number(), v.boolean()]), v.transform(String)))),
  timeout_seconds: v.optional(v.pipe(v.number(), v.gtValue(0), v.maxValue(3600))),
  tls: v.optional(tls),
  idempotency: v.optional(idempotency),
  include: filters,
  exclude: filters,
  // Each entry is checked by itself, so that one bad tool does not cost the rest.
  tools: v.nullish(mapping(v.unknown()), {}),
  prompts: v.optional(mapping(v.unknown())),
});

/** How a request proves who sends it. It names variables and holds no secret. */
export type Auth = v.InferOutput<typeof auth>;
/** Paths of PEM files, for a private service. */
export type Tls = v.InferOutput<typeof tls>;
/** How an API pages, where it cannot be inferred. */
export type Paging = v.InferOutput<typeof paging>;
/** The header in which an API takes a write's key, and for how long it remembers one. */
export type Idempotency = v.InferOutput<typeof idempotency>;
/** A schema file, checked. */
export type SchemaFile = v.InferOutput<typeof schemaFile>;
/** What a schema file says about the service as a whole. */
export type Service = Omit<SchemaFile, "tools" | "prompts">;

export type Filter = v.InferOutput<typeof criteria>;
export type Curation = Omit<v.InferOutput<typeof curatedTool>, "params">;
export type DeclaredTool = v.InferOutput<typeof declaredTool>;
export type DeclaredTask = v.InferOutput<typeof declaredTask>;
export type DeclaredStep = v.InferOutput<typeof step>;
export type DeclaredUndo = v.InferOutput<typeof undo>;
