import { isRecord } from "@toolrail/error-shape";
import { type Args, isHttp, MASK, type Tool } from "@toolrail/schema-core";
import { pathArguments } from "@toolrail/schema-core/http";
import { isSecretName } from "../design/parameters.ts";
import { hostOf } from "../parts.ts";
import { hasIdentity } from "../replies/emptiness.ts";
import { plain } from "../words.ts";
import { fieldPlaces, nounPlace, placesOf } from "./places.ts";

const ITEMS_TAKEN = 4;
const MAX_FIELDS = 200;
const MAX_IN_PLACE = 16;
const MAX_VALUE_LENGTH = 200;
const DEEPEST = 2;

/** One object from a reply, with the arguments that led to it. */
export type Row = {
  tool: string;
  host?: string;
  fields: Map<string, string | number>;
  args: Args;
  /** The values in the path that it was read from, in order. */
  address: unknown[];
  places: string[];
};

/** The values that replies have supplied, by place. It lasts for one run, in memory. */
export type Pool = Map<string, Row[]>;

/** The first few objects of a reply, and those inside them. */
export function rowsOf(tool: Tool, args: Args, data: unknown): Row[] {
  const address = isHttp(tool) ? pathArguments(tool.binding).map((name) => args[name]) : [];
  const host = hostOf(tool);
  const rowsIn = (value: unknown, places: string[], depth: number, isFirst: boolean): Row[] => {
    if (Array.isArray(value)) {
      const items = value.slice(0, ITEMS_TAKEN).filter((item) => !Array.isArray(item));
      const asObject = (item: unknown) => (typeof item === "object" ? item : { id: item, name: item });
      return items.flatMap((item, index) => rowsIn(asObject(item), places, depth, isFirst && index === 0));
    }
    if (!isRecord(value)) return [];
    const entries = Object.entries(value).slice(0, MAX_FIELDS);
    const fields = fieldsOf(entries);
    const own = [...places, ...(isFirst ? [...fields.keys()].flatMap(fieldPlaces) : [])];
    // What a wrapper such as { data: [...] } holds is what the tool gives.
    const inherited = hasIdentity(value) ? [] : places;
    const inner = depth < DEEPEST && isFirst ? entries.filter(([, held]) => typeof held === "object") : [];
    return [
      { tool: tool.name, host, fields, args, address, places: own },
      ...inner.flatMap(([key, held]) => rowsIn(held, [...inherited, nounPlace(key.slice(0, 64))], depth + 1, true)),
    ];
  };
  return rowsIn(data, placesOf(tool), 0, true);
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
      isUsable(held) && !isSecretName(key) ? [[plain(key), held]] : [],
    ),
  );
}

function isUsable(value: unknown): value is string | number {
  if (typeof value !== "string") return typeof value === "number";
  return value !== "" && value.length <= MAX_VALUE_LENGTH && !value.includes(MASK);
}

export function addRows(pool: Pool, rows: Row[]): void {
  for (const row of rows) {
    for (const place of new Set(row.places)) {
      const known = pool.get(place) ?? [];
      if (known.length < MAX_IN_PLACE) pool.set(place, [...known, row]);
    }
  }
}

/** The rows at a place that `tool` may be given. What one host said is not told to another. */
export function rowsFor(tool: Tool, pool: Pool, place: string): Row[] {
  const host = hostOf(tool);
  return (pool.get(place) ?? []).filter((row) => !host || !row.host || row.host === host);
}
