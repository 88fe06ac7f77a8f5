import { isRecord } from "@toolrail/error-shape";
import type { Args } from "@toolrail/schema-core";
import { normalize, wordSet } from "../words.ts";

/** Fields that say which page this is. Beside these, a count of zero is an empty page and not an answer. */
const PAGING = wordSet(`page perpage pagesize pagenumber currentpage totalpages limit offset skip startat startindex
  maxresults itemsperpage hasmore hasnext islast pagination paging`);

/** Envelope fields, which are present whether or not there is data. */
const WRAPPING = wordSet(`ok success status statuscode code message msg error errors warnings meta metadata links self
  next previous prev cursor nextcursor nextpage nextpagetoken pageinfo pages size kind object type url etag version
  apiversion jsonrpc requestid traceid timestamp took elapsed duration timedout incompleteresults truncated sort query
  responsemetadata odatacontext`);
const LISTS = wordSet("data items results result records entries hits rows list values value nodes edges elements");
const IDENTITY = wordSet("id uuid name title slug key");
const COUNT = /total|(?<!ac|dis)count$|^num/;

type Field = { key: string; name: string; held: unknown };

const isCount = ({ name, held }: Field) => COUNT.test(name) && held !== null && !Array.isArray(held);

/** Whether a field of this name is about the reply, and not about what was asked for. */
const isWrapping = (name: string) => WRAPPING.has(name) || PAGING.has(name);

export const hasIdentity = (value: object) => Object.keys(value).some((key) => IDENTITY.has(normalize(key)));

/** Whether a reply holds an answer. `0`, `false` and a bare count do; `{ "items": [], "total": 0 }` does not. */
export function hasData(value: unknown, args: Args = {}): boolean {
  if (value === undefined || value === null) return false;
  if (typeof value === "string") return value.trim() !== "";
  if (Array.isArray(value)) return value.some((item) => hasData(item, args));
  if (!isRecord(value)) return true;

  const fields = Object.entries(value).map(([key, held]) => ({ key, name: normalize(key), held }));
  const isFilled = ({ held }: { held: unknown }) => hasData(held, args);
  const payload = fields.filter((field) => !isWrapping(field.name) && !isCount(field));
  const isPage = fields.some(({ name }) => PAGING.has(name));
  if (payload.length === 0) {
    const isEmptyPage = isPage && fields.some(({ held }) => !held);
    return !isEmptyPage && fields.some(isFilled);
  }
  if (hasIdentity(value) && !("jsonrpc" in value)) return payload.some(isFilled);

  const filled = payload.filter(isFilled);
  const empty = payload.filter((field) => !filled.includes(field));
  if (isPage && empty.some(({ held }) => Array.isArray(held)) && fields.some((each) => isCount(each) && !each.held))
    return filled.some(({ held }) => Array.isArray(held));
  if (empty.some(({ name }) => LISTS.has(name))) return filled.some(({ held }) => typeof held === "object");
  if (filled.some(({ key, held }) => empty.length === 0 || held !== args[key])) return true;
  // A count beside nothing but a null, such as the date of the latest, is still the answer.
  return empty.every(({ held }) => held === null) && fields.some(isCount);
}
