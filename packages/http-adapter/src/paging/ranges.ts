import type { PagingStrategy } from "./strategy.ts";

/** Pages by a Range header, if the API answers with a Content-Range that counts items, or with a Next-Range. */
export const byRange: PagingStrategy = ({ range, items, hasMore, fields }, { response }) => {
  const [stated] = fields(["nextrange"]);
  if (stated && stated === response.headers["next-range"]) return { range: String(stated) };
  if (!range || !items?.length) return undefined;
  const { unit, first, last, total } = range;
  // `last` should be inclusive, but some APIs write 0-100 for 100 items.
  const start = last - first === items.length ? last : last + 1;
  if (hasMore === false || (total !== undefined && start >= total)) return "end";
  const span = `${start}-${start + (start - first) - 1}`;
  return { range: unit ? `${unit}=${span}` : span, ...(total === undefined && { is_unlikely: true }) };
};
