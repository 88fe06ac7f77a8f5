// Finds what would be deleted along with an object: later writes under it, and the items in its child collections.

import { unescape as decodePercents } from "node:querystring";
import { isRecord, type ToolError, toFailure, viewSchema } from "@toolrail/error-shape";
import { type HttpTool, isHttp } from "@toolrail/schema-core";
import { type ChildCollection, collectionNames, normalizeName, pathArguments } from "@toolrail/schema-core/http";
import { isMasked, type OtherWrite, type StoredCall, type UndoContext, unwrapObject } from "@toolrail/schema-core/undo";
import {
  type Address,
  collectionName,
  deletesObject,
  depthUnder,
  hasMethod,
  type Located,
  locate,
  pathValues,
  type RestRules,
  scalarTexts,
  toAddress,
} from "./address.ts";
import { checkAge } from "./existing.ts";
import { hasIdentity, identityFields, includeAllArgs, itemLabel, type Page, readAllPages, readPage } from "./lists.ts";

const MAX_CONCURRENT_READS = 6;
const MAX_NAMED_ITEMS = 5;
const PARENT = /^parents?[_-]?(ids?|uuid|gid|key)?$/i;
const PEOPLE = /^(members|users|collaborators|owners|admins|watchers|subscribers|followers|participants)$/i;
const CREATOR = /^(owner|creator|author|created_?by)(_?id)?$/i;
const CONTAINERS = /folder|director/;

/** Why a write that did create its object has no inverse. */
export const NO_DELETE = "the API cannot delete it";

/** The object that an inverse would delete. `ids` are the values by which a field may name it. */
type Target = { tool: HttpTool; call: StoredCall; address: Address; left: unknown; ids: string[] };

/** Finds what a write's inverse would remove besides what the write created. It applies only to a DELETE of one object. */
export const assessDelete: RestRules["assess"] = async (context, tool, plan, write) => {
  const { call, left } = plan;
  const address = toAddress(tool, call.args);
  if (!address || !deletesObject(tool)) return {};
  const { key, slug } = unwrapObject(left).object;
  const ids = [
    String(pathValues(tool, call.args).at(-1)),
    ...scalarTexts([identityFields(left), key ?? [], slug ?? []]),
  ];
  const target = { tool, call, address, left, ids };

  const sameBatch: OtherWrite[] = [];
  let ownLater: string | undefined;
  let isHeld = false;
  for await (const later of context.otherWrites({ after: write.id })) {
    const isOwn = later.record.caller === write.caller;
    const isSameBatch = write.parent !== undefined && later.record.parent === write.parent;
    const place = await locate(context, later);
    const isPointing = pointsTo(target, later, place);
    // The batch may have moved an older object into the new one, and must not delete that.
    if (isSameBatch && !(isPointing && staysOnOlderObject(later))) {
      sameBatch.push(later);
      isHeld ||= isPointing || depthUnder(address, place.written) !== undefined;
    } else if (!(isOwn && ownLater) && (isPointing || isUnder(address, place, isOwn))) {
      if (!changesServer(address, later, place) || !(await isStillThere(context, later))) continue;
      // The message names no id or argument, because this caller may not see another caller's.
      if (!isOwn) return { conflict: "Another caller has since written to it or beneath it, and that would be lost." };
      ownLater = `A later write, ${later.record.id} (${later.tool.name}), rests on it and would be lost.`;
    }
  }

  const doubts = [await checkAge(context, write, plan, address), ownLater];
  const children = tool.related?.children ?? [];
  for (let start = 0; start < children.length; start += MAX_CONCURRENT_READS) {
    const group = children.slice(start, start + MAX_CONCURRENT_READS);
    doubts.push(...(await Promise.all(group.map((child) => checkChildren(context, target, child, sameBatch)))));
  }
  return {
    doubts: [...new Set(doubts.filter((doubt) => doubt !== undefined))],
    is_independent: !isHeld,
  };
};

/** Whether a write went to an object that was there before it, and will not be undone. */
function staysOnOlderObject({ record: { inverse, state }, plan }: OtherWrite): boolean {
  if (plan.left === undefined) return false;
  return inverse?.impossible ? inverse.impossible !== NO_DELETE : plan.watched !== undefined && state !== "succeeded";
}

/** The caller's own edit of the object itself does not count, since reading the object back detects it. */
function isUnder(address: Address, { written, read }: Located, isOwn: boolean): boolean {
  return Math.max(depthUnder(address, written) ?? -1, depthUnder(address, read) ?? -1) >= (isOwn ? 1 : 0);
}

/** Whether a write left something on the server that has this address. */
function changesServer({ origin }: Address, { tool }: OtherWrite, { written }: Located): boolean {
  return written?.origin === origin && tool.effect !== "read" && !hasMethod(tool, "DELETE");
}

async function isStillThere(context: UndoContext, { plan }: OtherWrite): Promise<boolean> {
  const seen = plan.read && (await context.readBack(plan.read, { retryMissing: true }).catch(() => undefined));
  return !seen || seen.data !== undefined;
}

/** Whether arguments such as `project_id: 7` name the object, and none of them names another parent. */
function pointsTo(target: Target, { tool: writer, args }: OtherWrite, { texts }: Located): boolean {
  const { tool, call, ids } = target;
  if (texts.some((text) => text.includes("/") && isLinkTo(target, text))) return true;
  if (!texts.some((text) => ids.includes(text))) return false;
  const values = pathValues(tool, call.args).map(String);
  const parents = pathArguments(tool.binding).slice(0, -1);
  const collection = normalizeName(collectionName(tool));
  const mayBeParent =
    CONTAINERS.test(collection) || (isHttp(writer) && normalizeName(collectionName(writer)) === collection);
  const names = (field: string, id: string) =>
    PARENT.test(field)
      ? // `parent_id` does not say of what kind, and a numeric id may belong to another kind of object.
        mayBeParent || !/^\d+$/.test(id)
      : collectionNames(field.replace(/^parent_?|_?(key|slug|name)$/gi, "")).includes(collection);
  const holdsId = (fields: unknown): boolean =>
    typeof fields === "object" &&
    Object.entries(fields ?? {}).some(
      ([field, value]) => ids.some((id) => names(field, id) && scalarTexts(value).includes(id)) || holdsId(value),
    );
  return holdsId(args) && parents.every((name, index) => String(args[name] ?? values[index]) === values[index]);
}

/** Whether text is the object's URL or path. The host is ignored, since an API behind a proxy may give another. */
function isLinkTo({ address }: Target, text: string): boolean {
  const path = /^(?:https?:\/\/[^/]+)?(\/[^?#\s]*)(?:[?#]\S*)?$/.exec(text)?.[1] ?? "";
  const parts = decodePercents(path)
    .toLowerCase()
    .replace(/\.json$/, "")
    .split("/")
    .filter(Boolean);
  const own = address.parts.slice(Math.max(0, address.first - 1));
  return parts.slice(-own.length).join("/") === own.join("/");
}

/** Reads an object's items in one child collection. A list that cannot be filtered is read whole. */
async function readChildren(
  context: UndoContext,
  target: Target,
  list: HttpTool,
  child: ChildCollection,
): Promise<Page> {
  const { name, field } = child;
  const call = listCall(target, list, child);
  if (field === undefined) return readPage(context, call, name);
  const refers = (item: unknown) => {
    const { object } = unwrapObject(item);
    // What is written as `project_id` may be read as `project`, with the object in it.
    const value = object[field] ?? object[field.replace(/_?id$/i, "")] ?? object[`${field}_id`] ?? [];
    const names = scalarTexts(isRecord(value) ? identityFields(value) : value);
    return isMasked(names) || names.some((text) => target.ids.includes(text) || isLinkTo(target, text));
  };
  return { items: (await readAllPages(context, call, name)).filter(refers), isComplete: true };
}

async function checkChildren(
  context: UndoContext,
  target: Target,
  child: ChildCollection,
  sameBatch: OtherWrite[],
): Promise<string | undefined> {
  const unreadable = `Its ${child.name} could not be listed, and any that it has may be deleted with it.`;
  const list = child.tool === undefined ? undefined : await context.findTool(child.tool);
  const embedded = unwrapObject(target.left).object[child.name];
  // If the object embeds its items, reading it back already detects a change to them.
  if (!list || !isHttp(list)) return Array.isArray(embedded) ? undefined : unreadable;
  try {
    const readItems = () => readChildren(context, target, list, child);
    const { items, isComplete } = await readItems().catch((thrown) =>
      // A single 404 may come from a proxy, so it is confirmed.
      toFailure(thrown).error.status === 404 ? readItems() : Promise.reject(thrown),
    );
    // These came with the write, as an issue's labels do, or will have been undone before it.
    const own = [
      ...[embedded ?? []].flat(),
      ...(PEOPLE.test(child.name) ? creatorRecords(target.left) : []),
      ...sameBatch.flatMap(({ tool, plan }) =>
        isHttp(tool) && collectionName(tool) === child.name ? [plan.left] : [],
      ),
    ].map((item) => identityFields(item));
    const foreign = items.filter((item) => !own.some((identity) => hasIdentity(item, identity)));
    if (foreign.length === 0) return isComplete ? undefined : unreadable;
    const more = foreign.length - MAX_NAMED_ITEMS;
    const names = foreign.slice(0, MAX_NAMED_ITEMS).map(itemLabel).join(", ") + (more > 0 ? ` and ${more} more` : "");
    return `It has ${child.name} that this write may not have made, and that may be deleted with it: ${names}.`;
  } catch (thrown) {
    const { error } = toFailure(thrown);
    return hasNoCollection(error) || (child.is_listed_only && error.status === 403) ? undefined : unreadable;
  }
}

/** The users that an object names as its creators. APIs add them as its first members, and deleting it does not delete them. */
function creatorRecords(left: unknown): unknown[] {
  const creators = Object.entries(unwrapObject(left).object).filter(([field, value]) => CREATOR.test(field) && value);
  return creators.map(([, creator]) => (typeof creator === "object" ? creator : { id: creator }));
}

/** Whether a list's failure says that the object has no such collection, as when that feature is turned off. */
function hasNoCollection({ status = 0, upstream }: ToolError): boolean {
  const isTurnedOff = /\b(disabled|not enabled|turned off)\b/i.test(JSON.stringify(upstream) ?? "");
  return [404, 405, 410, 501].includes(status) || ([400, 403, 409, 422].includes(status) && isTurnedOff);
}

/** The call that lists an object's children. The list tool may have other names for the object's path arguments. */
function listCall({ tool, call, left }: Target, list: HttpTool, { filter, field }: ChildCollection): StoredCall {
  if (field !== undefined) return { tool: list.name, args: includeAllArgs(list), account: call.account };
  const [from, to] = [pathArguments(tool.binding), filter === undefined ? pathArguments(list.binding) : [filter]];
  const rename = <Value>(values: Record<string, Value>) =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [to[from.indexOf(name)] ?? name, value]));
  const shared = Object.entries(call.args).filter(
    ([name]) => from.includes(name) || list.input.required?.includes(name),
  );
  const { id } = unwrapObject(left).object;
  const retyped = Object.entries(rename(Object.fromEntries(shared))).map(([name, inPath]) => {
    const view = viewSchema(list.input).child(name);
    const isList = view.types.includes("array");
    const { types } = isList ? view.child(0) : view;
    // A filter may take the id of an object whose path has its name.
    const takesId = name === filter && (/ids?$/i.test(name) || types.includes("integer"));
    const given = takesId && !/id$/i.test(from.at(-1) ?? "") ? (id ?? inPath) : inPath;
    // A document may call the same id a number in one operation and text in another.
    const value = types.includes("string") ? String(given) : given;
    return [name, isList ? [value] : value];
  });
  return {
    tool: list.name,
    args: { ...includeAllArgs(list), ...Object.fromEntries(retyped) },
    account: call.account,
    ...(call.pinned && { pinned: { ...call.pinned, variables: rename(call.pinned.variables) } }),
  };
}
