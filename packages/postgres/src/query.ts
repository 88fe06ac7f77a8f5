import { createHash } from "node:crypto";
import { ToolrailError } from "@toolrail/error-shape";
import type pg from "pg";
import { findAdvice } from "./advice.ts";

/** Three names of this size fit in one index entry. */
const MAX_NAME_BYTES = 800;

/**
 * Runs one statement and returns its rows. A string parameter is a lookup key: it is escaped or hashed, so it can be compared
 * but not read back. An object is stored as JSON, in a `text` column since `jsonb` refuses NUL.
 */
export type Query = <Row = unknown>(text: string, ...values: unknown[]) => Promise<Row[]>;

export function createQuery(client: pg.Pool | pg.PoolClient): Query {
  return async (text, ...values) => (await client.query(text, values.map(parameter)).catch(unavailable)).rows;
}

function parameter(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(parameter);
  if (typeof value !== "string") return value;
  // PostgreSQL's text holds neither NUL nor half a surrogate pair. No JSON escape starts with \#.
  const escaped = JSON.stringify(value).slice(1, -1);
  if (Buffer.byteLength(escaped) <= MAX_NAME_BYTES) return escaped;
  return `\\#${createHash("sha256").update(escaped).digest("hex")}`;
}

export function unavailable(error: NodeJS.ErrnoException): never {
  const { message, code } = error;
  throw new ToolrailError(
    "DATABASE_UNAVAILABLE",
    // A host with several addresses fails with a code alone.
    `The database cannot be used: ${message || code}`,
    findAdvice(error),
    // A commit may have happened even though its reply was lost.
    { safe_to_retry: false },
  );
}
