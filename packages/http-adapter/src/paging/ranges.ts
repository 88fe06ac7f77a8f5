import type { FindStep } from "./step.ts";

/** By a Range header, where the API answers with a Content-Range that counts items, or with a Next-Range. */
export const byRange: FindStep = ({ range, items, hasMore, fields }, { sent }) => {
  const [stated] = fields(["nextrange"]);
  if (stated && stated === sent.headers["next-range"]) return { range: String(stated) };
  if (!range || !items?.length) return undefined;
  const { unit, first, last, total } = range;
  // `last` should be inclusive, but some APIs write 0-100 for 100 items.
  const start = last - first === items.length ? last : last + 1;
  if (hasMore === false || (total !== undefined && start >= total)) return "end";
  const span = `${start}-${start + (start - first) - 1}`;
  return { range: unit ? `${unit}=${span}` : span, ...(total === undefined && { is_unlikely: true }) };
};
