// What goes with an object when it is deleted: what the ledger shows beneath it, and what its child collections hold.
import { type ToolError, toFailure, viewSchema } from "@toolrail/error-shape";
import type { Impact, WriteRecord } from "@toolrail/idempotency";
import { type HttpTool, isHttp } from "@toolrail/schema-core";
import { type ChildCollection, collectionNames, pathArguments } from "@toolrail/schema-core/http";
import type { Scope } from "../../types.ts";
import { type Call, sightTwice } from "../calls.ts";
import { objectIn } from "../objects.ts";
import { type OtherWrite, otherWrites } from "../others.ts";
import { NO_DELETE, type Plan } from "../plan.ts";
import {
  type Address,
  addressOf,
  collectionName,
  deletesObject,
  depthBeneath,
  findAddress,
  hasMethod,
  pathValues,
  plain,
  scalarsIn,
} from "./address.ts";
import { doubtAboutAge } from "./existing.ts";
import { hasIdentity, identityOf, labelOf, readPage, unfiltered } from "./lists.ts";

const READS_AT_ONCE = 6;
const MAX_NAMED_ITEMS = 5;
const PARENT = /^parents?[_-]?(ids?|uuid|gid|key)?$/i;
const PEOPLE = /^(members|users|collaborators|owners|admins|watchers|subscribers|followers|participants)$/i;
const MAKER = /^(owner|creator|author|created_?by)(_?id)?$/i;
const CONTAINERS = /folder|director/;

/** The object that an inverse would delete. */
type Target = { tool: HttpTool; call: Call; address: Address; left: unknown };

/** What a write's inverse would remove beside what the write made. Nothing unless it deletes an object. */
export async function assessDelete(scope: Scope, write: WriteRecord, plan: Plan): Promise<Impact> {
  const { call, left } = plan;
  const tool = call && (await scope.catalog.lookup(call.tool, { isInner: true }));
  const address = tool && addressOf(tool, call.args);
  if (!address || !deletesObject(tool)) return {};
  const target = { tool, call, address, left };

  const sameBatch: OtherWrite[] = [];
  let ownLater: string | undefined;
  for await (const later of otherWrites(scope, { after: write.id })) {
    const isOwn = later.record.caller === write.caller;
    const isSameBatch = write.parent !== undefined && later.record.parent === write.parent;
    // An older object that the batch has moved into the new one is not the batch's to delete.
    if (isSameBatch && !(staysOnOlderObject(later) && pointsTo(target, later))) sameBatch.push(later);
    else if (!(isOwn && ownLater) && (await restsOn(scope, target, later, isOwn))) {
      // Another caller's ids and arguments are not this caller's to see.
      if (!isOwn) return { conflict: "Another caller has since written to it or beneath it, and that would be lost." };
      ownLater = `A later write, ${later.record.id} (${later.tool.name}), rests on it and would be lost.`;
    }
  }

  const doubts = [await doubtAboutAge(scope, write, plan, address), ownLater];
  const children = tool.related?.children ?? [];
  for (let start = 0; start < children.length; start += READS_AT_ONCE) {
    const some = children.slice(start, start + READS_AT_ONCE);
    doubts.push(...(await Promise.all(some.map((child) => doubtAboutChildren(scope, target, child, sameBatch)))));
  }
  return { doubts: [...new Set(doubts.filter((doubt) => doubt !== undefined))] };
}

/** Whether a write went to an object that was there before it, and will not be undone. */
function staysOnOlderObject({ record: { inverse, state }, plan }: OtherWrite): boolean {
  if (plan.left === undefined) return false;
  return inverse?.impossible ? inverse.impossible !== NO_DELETE : plan.watched !== undefined && state !== "succeeded";
}

/** Whether a later write went beneath the object or pointed to it, and what it wrote is still there. */
async function restsOn(scope: Scope, target: Target, later: OtherWrite, isOwn: boolean): Promise<boolean> {
  const { tool, args, plan } = later;
  const written = addressOf(tool, args);
  if (written?.origin !== target.address.origin || hasMethod(tool, "DELETE") || tool.effect === "read") return false;
  const depths = [written, await findAddress(scope, plan.read)].map((each) => depthBeneath(target.address, each));
  // The caller's own edit of the object itself is judged by how the object reads.
  const isBeneath = depths.some((depth) => depth !== undefined && (depth > 0 || !isOwn));
  if (!isBeneath && !pointsTo(target, later)) return false;
  const seen = plan.read && (await sightTwice(scope, plan.read).catch(() => undefined));
  return !seen || seen.data !== undefined;
}

/** Whether arguments such as `project_id: 7` name the object, and none of them names another parent. */
function pointsTo({ tool, call, left }: Target, { tool: writer, args }: OtherWrite): boolean {
  const values = pathValues(tool, call.args).map(String);
  const { key, slug } = objectIn(left).object;
  const ids = [String(values.at(-1)), ...scalarsIn([identityOf(left), key ?? [], slug ?? []])];
  const parents = pathArguments(tool.binding).slice(0, -1);
  const collection = plain(collectionName(tool));
  const mayBeParent = CONTAINERS.test(collection) || (isHttp(writer) && plain(collectionName(writer)) === collection);
  const names = (field: string, id: string) =>
    PARENT.test(field)
      ? // `parent_id` does not say of what kind, and a number may well be another kind's.
        mayBeParent || !/^\d+$/.test(id)
      : collectionNames(field.replace(/^parent_?|_?(key|slug|name)$/gi, "")).includes(collection);
  const holdsId = (fields: unknown): boolean =>
    typeof fields === "object" &&
    Object.entries(fields ?? {}).some(
      ([field, value]) => ids.some((id) => names(field, id) && scalarsIn(value).includes(id)) || holdsId(value),
    );
  return holdsId(args) && parents.every((name, index) => String(args[name] ?? values[index]) === values[index]);
}

async function doubtAboutChildren(
  scope: Scope,
  target: Target,
  child: ChildCollection,
  sameBatch: OtherWrite[],
): Promise<string | undefined> {
  const unread = `Its ${child.name} could not be listed, and any that it has may be deleted with it.`;
  const list = child.tool === undefined ? undefined : await scope.catalog.lookup(child.tool, { isInner: true });
  const embedded = objectIn(target.left).object[child.name];
  // If the object shows its items, then a change to them is a change to the object.
  if (!list || !isHttp(list)) return Array.isArray(embedded) ? undefined : unread;
  try {
    const look = () => readPage(scope, listCall(target, list, child.filter), child.name);
    const { items, isComplete } = await look().catch((thrown) =>
      // One 404 may be a proxy's.
      toFailure(thrown).error.status === 404 ? look() : Promise.reject(thrown),
    );
    // These came with the write, as an issue's labels do, or will have been undone before it.
    const own = [
      ...[embedded ?? []].flat(),
      ...(PEOPLE.test(child.name) ? makersOf(target.left) : []),
      ...sameBatch.flatMap(({ tool, plan }) =>
        isHttp(tool) && collectionName(tool) === child.name ? [plan.left] : [],
      ),
    ].map((item) => identityOf(item));
    const foreign = items.filter((item) => !own.some((identity) => hasIdentity(item, identity)));
    if (foreign.length === 0) return isComplete ? undefined : unread;
    const more = foreign.length - MAX_NAMED_ITEMS;
    const names = foreign.slice(0, MAX_NAMED_ITEMS).map(labelOf).join(", ") + (more > 0 ? ` and ${more} more` : "");
    return `It has ${child.name} that this write may not have made, and that may be deleted with it: ${names}.`;
  } catch (thrown) {
    const { error } = toFailure(thrown);
    return hasNoCollection(error) || (child.is_listed_only && error.status === 403) ? undefined : unread;
  }
}

/** The people whom an object names as its makers. APIs make them its first members, and its deletion leaves their accounts. */
function makersOf(left: unknown): unknown[] {
  const makers = Object.entries(objectIn(left).object).filter(([field, value]) => MAKER.test(field) && value);
  return makers.map(([, maker]) => (typeof maker === "object" ? maker : { id: maker }));
}

/** Whether a list's failure says that the object has no such collection, as when that feature is turned off. */
function hasNoCollection({ status = 0, upstream }: ToolError): boolean {
  const isTurnedOff = /\b(disabled|not enabled|turned off)\b/i.test(JSON.stringify(upstream) ?? "");
  return [404, 405, 410, 501].includes(status) || ([400, 403, 409, 422].includes(status) && isTurnedOff);
}

/** The object's address, under the names that the list has for it. */
function listCall({ tool, call }: Target, list: HttpTool, filter: string | undefined): Call {
  const [from, to] = [pathArguments(tool.binding), filter === undefined ? pathArguments(list.binding) : [filter]];
  const rename = <Value>(values: Record<string, Value>) =>
    Object.fromEntries(Object.entries(values).map(([name, value]) => [to[from.indexOf(name)] ?? name, value]));
  const shared = Object.entries(call.args).filter(
    ([name]) => from.includes(name) || list.input.required?.includes(name),
  );
  // A document may call the same id a number in one operation and text in another.
  const retyped = Object.entries(rename(Object.fromEntries(shared))).map(([name, value]) => [
    name,
    viewSchema(list.input).child(name).types.includes("string") ? String(value) : value,
  ]);
  return {
    tool: list.name,
    args: { ...unfiltered(list), ...Object.fromEntries(retyped) },
    account: call.account,
    ...(call.pinned && { pinned: { ...call.pinned, variables: rename(call.pinned.variables) } }),
  };
}
