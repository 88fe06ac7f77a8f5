import { createHash } from "node:crypto";
import { ToolrailError } from "@toolrail/error-shape";
import type pg from "pg";
import { adviceOn } from "./advice.ts";

/** Three names of this size fit in one index entry. */
const MAX_NAME_BYTES = 800;

/**
 * Runs one statement and gives its rows. A string is a name: any string can be stored and compared, but it cannot be
 * read back. An object is stored as JSON, in a `text` column since `jsonb` refuses NUL.
 */
export type Query = <Row = unknown>(text: string, ...values: unknown[]) => Promise<Row[]>;

export function queryOn(client: pg.Pool | pg.PoolClient): Query {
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

export function unavailable(fault: NodeJS.ErrnoException): never {
  const { message, code } = fault;
  throw new ToolrailError(
    "DATABASE_UNAVAILABLE",
    // A host with several addresses fails with a code alone.
    `The database cannot be used: ${message || code}`,
    adviceOn(fault),
    // A commit may have happened though its answer was lost.
    { safe_to_retry: false },
  );
}
