import { isRecord } from "@toolrail/error-shape";
import { type Args, isHttp, MASK, type Tool } from "@toolrail/schema-core";
import { pathArguments } from "@toolrail/schema-core/http";
import { isSecretName } from "../design/parameters.ts";
import { hostOf } from "../known-tools.ts";
import { hasIdentity } from "../replies/emptiness.ts";
import { normalize } from "../words.ts";
import { fieldKeys, nounKey, replyKeys } from "./lookup-keys.ts";

const MAX_ITEMS = 4;
const MAX_FIELDS = 200;
const MAX_ROWS_PER_KEY = 16;
const MAX_VALUE_LENGTH = 200;
const MAX_DEPTH = 2;

/** One object from a reply, with the arguments that led to it. */
export type Row = {
  tool: string;
  host?: string;
  fields: Map<string, string | number>;
  args: Args;
  /** The values in the path that it was read from, in order. */
  address: unknown[];
  keys: string[];
};

/** The objects from replies, by lookup key. A pool lasts for one run, in memory. */
export type Pool = Map<string, Row[]>;

/** The first few objects of a reply, and those inside them. */
export function extractRows(tool: Tool, args: Args, data: unknown): Row[] {
  const address = isHttp(tool) ? pathArguments(tool.binding).map((name) => args[name]) : [];
  const host = hostOf(tool);
  const rowsIn = (value: unknown, keys: string[], depth: number, isFirst: boolean): Row[] => {
    if (Array.isArray(value)) {
      const items = value.slice(0, MAX_ITEMS).filter((item) => !Array.isArray(item));
      const asObject = (item: unknown) => (typeof item === "object" ? item : { id: item, name: item });
      return items.flatMap((item, index) => rowsIn(asObject(item), keys, depth, isFirst && index === 0));
    }
    if (!isRecord(value)) return [];
    const entries = Object.entries(value).slice(0, MAX_FIELDS);
    const fields = fieldsOf(entries);
    const own = [...keys, ...(isFirst ? [...fields.keys()].flatMap(fieldKeys) : [])];
    // The items in a wrapper such as { data: [...] } are indexed under the tool's own keys.
    const inherited = hasIdentity(value) ? [] : keys;
    const inner = depth < MAX_DEPTH && isFirst ? entries.filter(([, held]) => typeof held === "object") : [];
    return [
      { tool: tool.name, host, fields, args, address, keys: own },
      ...inner.flatMap(([key, held]) => rowsIn(held, [...inherited, nounKey(key.slice(0, 64))], depth + 1, true)),
    ];
  };
  return rowsIn(data, replyKeys(tool), 0, true);
}

function fieldsOf(entries: [string, unknown][]): Row["fields"] {
  // An embedded object stands for its name, and gives its id: `owner` and `owner_id`.
  const embedded = entries.flatMap(([key, held]): [string, unknown][] =>
    isRecord(held)
      ? [
          [key, held.login ?? held.username ?? held.slug ?? held.name],
          [`${key}id`, held.id],
        ]
      : [],
  );
  return new Map(
    [...embedded, ...entries].flatMap(([key, held]) =>
      isUsable(held) && !isSecretName(key) ? [[normalize(key), held]] : [],
    ),
  );
}

function isUsable(value: unknown): value is string | number {
  if (typeof value !== "string") return typeof value === "number";
  return value !== "" && value.length <= MAX_VALUE_LENGTH && !value.includes(MASK);
}

export function addRows(pool: Pool, rows: Row[]): void {
  for (const row of rows) {
    for (const key of new Set(row.keys)) {
      const known = pool.get(key) ?? [];
      if (known.length < MAX_ROWS_PER_KEY) pool.set(key, [...known, row]);
    }
  }
}

/** The rows under a key that `tool` may use. A value from one host is never sent to another. */
export function rowsFor(tool: Tool, pool: Pool, key: string): Row[] {
  const host = hostOf(tool);
  return (pool.get(key) ?? []).filter((row) => !host || !row.host || row.host === host);
}
