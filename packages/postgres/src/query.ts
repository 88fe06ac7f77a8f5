import { createHash } from "node:crypto";
import { ToolrailError } from "@toolrail/error-shape";
import type pg from "pg";

/** Advice for errors that a retry will not fix. Each matches a SQLSTATE, a Node error code or else the driver's message. */
const FIXES: [RegExp, string][] = [
  [/^28P01$|^SASL: /, "Correct the user and password in the database's URL."],
  [
    /^28000$/,
    "Correct the user in the database's URL, or let it in from this host in pg_hba.conf, which may ask for TLS.",
  ],
  [/^3D000$/, "Correct the name in the database's URL, or make it: CREATE DATABASE name OWNER user."],
  [/^3F000$/, "Create the schema that search_path names, and let the URL's user create tables in it."],
  [
    /^42501$/,
    "Have the URL's user own the database (ALTER DATABASE name OWNER TO user) and any toolrail_ tables in it.",
  ],
  [/^25006$/, "Point the database's URL at the primary: this one takes no writes."],
  [/^ENOTFOUND$/, "Correct the host in the database's URL."],
  [/^ENOENT$/, "Correct the path of that file in the database's URL."],
  [
    /^The server does not support SSL/,
    "Turn ssl on in the database's server or, on a network that you trust, put sslmode=disable in its URL.",
  ],
  [
    /CERT|^UNABLE_TO_VERIFY_LEAF_SIGNATURE$/,
    "Give the database a valid certificate for the URL's host, and name its authority with sslrootcert=FILE in the URL.",
  ],
];

/** The SQLSTATE classes for bad data, a broken constraint, and a limit such as the size of an index entry. */
const REFUSED_VALUE = /^(22|23|54)\w{3}$/;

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

/** A parameter for text that is stored as it is, such as JSON. It must hold neither NUL nor half a surrogate pair. */
export const verbatim = (text: string): object => ({ toPostgres: () => text });

function parameter(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(parameter);
  if (typeof value !== "string") return value;
  // PostgreSQL's text holds neither NUL nor half a surrogate pair. No JSON escape starts with \#.
  const escaped = JSON.stringify(value).slice(1, -1);
  if (Buffer.byteLength(escaped) <= MAX_NAME_BYTES) return escaped;
  return `\\#${createHash("sha256").update(escaped).digest("hex")}`;
}

/** The database refused a value in a statement, such as text that its encoding lacks, and so made none of its changes. */
export class RefusedValueError extends ToolrailError {}

export function unavailable(error: NodeJS.ErrnoException): never {
  const { message, code } = error;
  throw new (REFUSED_VALUE.test(code ?? "") ? RefusedValueError : ToolrailError)(
    "DATABASE_UNAVAILABLE",
    // A host with several addresses fails with a code alone.
    `The database cannot be used: ${message || code}`,
    findAdvice(error),
    // A commit may have happened even though its reply was lost.
    { safe_to_retry: false },
  );
}

/** What to do about a failure of the driver. */
function findAdvice({ code, message }: NodeJS.ErrnoException): string {
  return FIXES.find(([pattern]) => pattern.test(code ?? message))?.[1] ?? "Try again later, or tell a person.";
}
