import type { JsonSchema } from "@toolrail/error-shape";
import type { Idempotency } from "./schema-file/field-formats.ts";
import type { Related, Undo } from "./undo.ts";

/** A call's arguments: one flat JSON object. Once checked, an integer beyond 2^53 in it is a `bigint`. */
export type Args = Record<string, unknown>;

/** What calling a tool can do to the system behind it. */
export type Effect = "read" | "write" | "destructive";

/** A tool's arguments. The root is always a plain object, and every `$ref` points into its own `$defs`. */
export type InputSchema = JsonSchema & { type: "object"; properties: Record<string, JsonSchema> };

/** How a tool is run. `kind` picks the executor, and each kind adds the fields that its executor needs. */
export type Binding = {
  kind: string;
  /** Where the calls go. A key does not replay, nor an undo run, once it has changed. */
  base_url?: string;
};

/** Why a tool cannot be called, and what a person can do about it. */
export type Disabled = { reason: string; next_step: string };

/** The fixed value of an argument that the caller cannot set: a value, or that of a variable. */
export type Pin = { value: unknown } | { env: string };

/** A tool is plain data: it survives `JSON.stringify`, and holds the names of credentials, never their values. */
export type Tool<Kind extends Binding = Binding> = {
  /** `NAMESPACE_TOOL`, the same at every entry point. */
  name: string;
  namespace: string;
  /** The name that its source gave it, if a schema file has given it another. */
  renamed_from?: string;
  /** The names that other programs use for it. A lookup accepts one if no tool has that name, and they are never shown. */
  other_names?: string[];
  /** One line. */
  description: string;
  /** The rest of the source's description. */
  details?: string;
  effect: Effect;
  /** Set when the effect was inferred from the tool's words, against what its method implies. */
  effect_reason?: string;
  tags?: string[];
  /** Other words for it, by which search finds it. */
  aliases?: string[];
  deprecated?: boolean;
  /** The arguments that a caller sees. */
  input: InputSchema;
  /** Other names that a caller may use for arguments, each with the name that it stands for. */
  other_argument_names?: Record<string, string>;
  /** The arguments whose rules its schema file wrote. Those hold even for an unchecked call. */
  curated_arguments?: string[];
  /** Set when `input` leaves some out: the whole input, their names, and what the gateway sends for the pinned ones. */
  concealed?: { input: InputSchema; names: string[]; pins: Record<string, Pin> };
  /** The variables that its file pins anywhere. Their values are masked in its replies. */
  masked?: string[];
  /** Whether all that it sends and receives is secret. Without this, the gateway judges by its name, path and tags. */
  sensitive?: boolean;
  /** JMESPath for the reply, when a call has no `select` of its own. */
  select?: string;
  /** JMESPath that is true of a reply that reports a failure; false if none does. Inferred when left out. */
  fails_when?: string | false;
  /** For how long a read's reply may be given again. */
  cache_seconds?: number;
  /** An outline of a successful reply. Replies are delivered whether or not they match it. */
  output?: JsonSchema;
  /** Arguments that the tool's author wrote. */
  examples?: Args[];
  /** Values for the arguments that a caller leaves out. */
  defaults?: Args;
  /** The variables that must be set before it can be called. */
  requires?: string[];
  disabled?: Disabled;
  /** The ways to undo it. They are tried in order, until one is confirmed. */
  undo?: Undo[];
  /** The reads that show what an undo would remove. */
  related?: Related;
  /** Set when the API itself recognises a repeated write by a key. */
  idempotency?: Idempotency;
  binding: Kind;
};

/** The effect that an HTTP method implies. `inferEffect` also goes by what the operation is called. */
export function effectOf(method: string): Effect {
  if (method === "DELETE") return "destructive";
  return ["GET", "HEAD", "OPTIONS", "QUERY", "TRACE"].includes(method) ? "read" : "write";
}
