import { unescape as percentDecode } from "node:querystring";

/** One `name=value` of a query: decoded for comparing, and as written for sending. */
export type QueryPart = { name: string; value: string; text: string };

/** Splits a query into parts. `URLSearchParams` would rewrite their escapes, which styles and signatures depend on. */
export function splitQuery(query: string): QueryPart[] {
  if (query === "") return [];
  const texts = query.replace(/^\?/, "").split("&").filter(Boolean);
  return texts.map((text) => {
    const [name = "", ...value] = text.split("=").map((piece) => percentDecode(piece.replaceAll("+", " ")));
    return { name, value: value.join("="), text };
  });
}

export function joinQuery(parts: QueryPart[]): string {
  return parts.map(({ text }) => text).join("&");
}

/** Returns a copy of `url` with `parts` as its query. */
export function withQuery(url: URL, parts: QueryPart[]): URL {
  const changed = new URL(url);
  changed.search = parts.length > 0 ? `?${joinQuery(parts)}` : "";
  return changed;
}

/** Whether a server might read `name` as `other`: many ignore case, and take `key[]` for `key`. */
export function isSameQueryName(name: string, other: string): boolean {
  const [lower, otherLower] = [name.trim().toLowerCase(), other.toLowerCase()];
  return lower === otherLower || lower.startsWith(`${otherLower}[`);
}
