import { isRecord, type JsonSchema } from "@toolrail/error-shape";
import * as v from "valibot";
import { keyword, mapping, oneOrMany, strictMapping } from "../files/fields.ts";
import { isReference, type Reference } from "../references.ts";
import type { Pin } from "../tool.ts";
import { failsWhen, idempotency, text, variable } from "./field-formats.ts";

const word = v.pipe(v.string(), v.regex(/^[\w-]+$/, "must be only letters, digits, _ and -"));
const args = mapping(v.unknown());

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

const jsonSchema = v.custom<JsonSchema>(isRecord, "must be a JSON Schema, such as { type: string }");

const variablePin = v.pipe(
  strictMapping({ $env: variable }),
  v.transform(({ $env }): Pin => ({ env: $env })),
);
// These forms look like variables, and would otherwise be sent as literal text.
const NEAR_VARIABLE = /"\$env":|^"\$\{\w+\}"$|^"\$[A-Z][A-Z\d]*_[A-Z\d_]+"$|^\{"env":"\w+"\}$/;
const valuePin = v.pipe(
  v.unknown(),
  v.check((value) => !NEAR_VARIABLE.test(JSON.stringify(value)), "must be a plain value, or only { $env: NAME }"),
  v.transform((value): Pin => ({ value })),
);
const pins = mapping(v.lazy((value) => (isRecord(value) && "$env" in value ? variablePin : valuePin)));

/** What an entry under `tools` may say about any tool, even one made of steps. */
const wording = {
  description: v.optional(text),
  details: v.optional(v.string()),
  aliases: v.optional(oneOrMany(text)),
  effect: v.optional(keyword(["read", "write", "destructive"])),
  examples: v.optional(v.array(args)),
  select: v.optional(text),
  sensitive: v.optional(v.boolean()),
  cache_seconds: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(30 * 24 * 60 * 60))),
};

/** What it may say about a tool that makes one call, whatever its source. */
const curation = {
  ...wording,
  name: v.optional(word),
  hide: v.optional(oneOrMany(text)),
  pin: v.optional(pins),
  fails_when: v.optional(failsWhen),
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

const method = v.pipe(
  keyword(["get", "head", "options", "query", "post", "put", "patch", "delete"]),
  v.transform((written) => written.toUpperCase()),
);
const path = v.pipe(v.string(), v.startsWith("/", "must start with /"));

/** What it may correct in an imported tool's request. */
const overrides = {
  params: v.optional(mapping(jsonSchema)),
  required: v.optional(v.array(text)),
  method: v.optional(method),
  content_type: v.optional(text),
};

export const curatedTool = strictMapping({ ...curation, ...overrides, path: v.optional(path) });

const { name: _, ...sharedCuration } = curation;

/** An entry for many tools, which cannot all have one name or path. */
export const patternEntry = strictMapping({ ...sharedCuration, ...overrides });

export const declaredTool = strictMapping({
  ...curation,
  ...signature,
  method,
  path,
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

const taskHead = {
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
};

export const declaredScript = strictMapping({
  ...taskHead,
  script: text,
  uses: v.pipe(oneOrMany(text), v.minLength(1, "must name a tool")),
});

export const declaredTask = strictMapping({
  ...taskHead,
  steps: v.pipe(v.array(step), v.minLength(1, "must have a step"), v.maxLength(200, "must have at most 200 steps")),
  result: v.optional(v.unknown()),
  allow_irreversible: v.optional(v.boolean()),
});

/** How an API pages, where it cannot be inferred. */
export type Paging = v.InferOutput<typeof paging>;
export type Entry = v.InferOutput<typeof curatedTool>;
export type Overrides = Pick<Entry, keyof typeof overrides | "path">;
export type Curation = Omit<Entry, keyof Overrides>;
export type DeclaredTool = v.InferOutput<typeof declaredTool>;
export type DeclaredTask = v.InferOutput<typeof declaredTask>;
export type DeclaredStep = v.InferOutput<typeof step>;
export type DeclaredUndo = v.InferOutput<typeof undo>;
