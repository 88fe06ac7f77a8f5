import { valueAt } from "@toolrail/error-shape";
import type { Args, Reply } from "@toolrail/schema-core";
import { withWarning } from "@toolrail/schema-core/calls";
import type { GraphqlBinding, Paging } from "../binding.ts";
import { withListPage, withNextListPage } from "./list-paging.ts";

/** Many servers refuse a connection with no size, and others would send all of it. */
const PAGE_SIZE = 50;

const isBackward = ({ first = "", last = "", before = "" }: Paging, args: Args) =>
  args[first] == null && (args[last] != null || args[before] != null);

/** A call's arguments with a page size, and with the cursor `page` if it continues an earlier call. */
export function withPage({ paging, list_paging, request }: GraphqlBinding, args: Args, page: unknown): Args {
  if (!paging) return list_paging ? withListPage(list_paging, args, page) : args;
  const [size, cursor] = isBackward(paging, args) ? [paging.last, paging.before] : [paging.first, paging.after];
  const paged = { ...args };
  if (size && typeof request !== "string") paged[size] ??= PAGE_SIZE;
  if (cursor && page !== undefined) {
    paged[cursor] = page;
    // An offset would count again from the cursor, and skip rows.
    if (paging.offset && paging.offset in paged) paged[paging.offset] = 0;
  }
  return paged;
}

/** Adds the cursor of the next page to a reply, if there is one. */
export function withNextPage({ paging, list_paging }: GraphqlBinding, args: Args, page: unknown, reply: Reply): Reply {
  if (!paging) return list_paging ? withNextListPage(list_paging, args, page, reply) : reply;
  const [flag, end, argument] = isBackward(paging, args)
    ? ["hasPreviousPage", "startCursor", paging.before]
    : ["hasNextPage", "endCursor", paging.after];
  const info = valueAt(reply.data, [...paging.path, "pageInfo"]);
  if (valueAt(info, [flag]) !== true) return reply;
  const cursor = valueAt(info, [end]);
  if (argument && cursor != null && cursor !== (page ?? args[argument])) return { ...reply, next_page: cursor };
  return withWarning(reply, "The API says that there is more, but it gave no cursor that leads further.");
}
