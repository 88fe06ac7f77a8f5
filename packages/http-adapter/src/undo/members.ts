// Undoes a write that adds members to a list, removes one or replaces them all, such as an issue's labels.

import { isRecord, toFailure, viewSchema } from "@toolrail/error-shape";
import { type Args, type HttpTool, isHttp, type Undo } from "@toolrail/schema-core";
import { normalizeName, pathArguments } from "@toolrail/schema-core/http";
import {
  type CompletedWrite,
  type DerivedPlan,
  isEqual,
  type Members,
  type RecordedWrite,
  type Snapshot,
  type StoredCall,
  type UndoContext,
  type UndoPlan,
} from "@toolrail/schema-core/undo";
import { collectionName, deletesObject, depthUnder, findAddress, scalarTexts, toAddress } from "./address.ts";
import { viewBody } from "./body.ts";
import { assessDelete } from "./impact.ts";
import { readAllPages } from "./lists.ts";

/** The fields by which a write may name a member, the likeliest first. */
const KEYS = ["id", "uuid", "login", "username", "name", "slug", "key", "email"];
const OWN_FIELD = /^(id|uuid|role(_?name)?|permission|access_?level)$/i;

type Write = CompletedWrite<HttpTool["binding"]>;

const keyValue = (item: unknown, key: string | undefined) => (isRecord(item) && key ? item[key] : item);
const isNamed = (item: unknown, key: string | undefined, name: unknown) =>
  String(keyValue(item, key)).toLowerCase() === String(name).toLowerCase();
/** The argument that names one member, if the tool's path ends with one. */
const memberArgument = ({ binding }: HttpTool) =>
  /\}(\.json)?\/?$/.test(binding.path) ? pathArguments(binding).at(-1) : undefined;
/** Whether a list belongs to an object or to the account. One at the top of an API holds objects, not members. */
const hasOwner = ({ binding }: HttpTool) => /\}\/|\/(user|me|account)\//.test(binding.path.replace(/\/$/, ""));
const flag = (member: unknown) => `member ${member}`;

/** Reads every member of a list. `data` is absent if the list's owner was not found. */
export async function readMembers(context: UndoContext, call: StoredCall): Promise<Snapshot> {
  const list = await context.findTool(call.tool);
  try {
    return { data: await readAllPages(context, call, list && isHttp(list) ? collectionName(list) : "") };
  } catch (thrown) {
    if ([404, 410].includes(toFailure(thrown).error.status ?? 0)) return {};
    throw thrown;
  }
}

/** A list as the gateway compares it: a field for each member that the write changed, or one for a list that it replaced. */
export function viewMembers(items: unknown[], { key, changed, attributes = [] }: Members): Args {
  if (!changed) return { members: items.map((item) => String(keyValue(item, key))).toSorted() };
  const present = changed.flatMap((member) => {
    const item = items.find((each) => isEqual(keyValue(each, key), member));
    const values = attributes.map((field) => keyValue(item, field) ?? null);
    return item === undefined ? [] : [[flag(member), values.length > 0 ? values : true]];
  });
  return Object.fromEntries(present);
}

/** Plans the undo of a write to a list. Throws the reason if the list does not show exactly what the write did. */
export async function deriveMembers(
  context: UndoContext,
  undo: Extract<Undo, { kind: "members" }>,
  { tool, args, before }: Write,
): Promise<DerivedPlan> {
  const was = before?.data;
  if (!Array.isArray(was))
    throw new Error(`it could not be read beforehand${before?.fault ? `: ${before.fault}` : ""}`);
  const read = await context.resolveCall(tool, undo.read, { $args: args });
  const { data: now } = await readMembers(context, read);
  const inverse = await context.findTool(undo.inverse.tool);
  if (!Array.isArray(now) || !inverse || !isHttp(inverse)) throw new Error("reading it back did not show the list");

  const { names, attributes } = namedMembers(tool, args);
  const isRemoval = tool.binding.method === "DELETE";
  if (isRemoval && (tool.related?.children || !hasOwner(tool)))
    throw new Error("it may have deleted an object, which adding it again would not bring back");
  const shown = isRemoval ? was : now;
  const key = findKey(tool, names, shown, [...was, ...now]);
  const named = names.map((name) => shown.find((item) => isNamed(item, key, name)));
  const isIn = (items: unknown[]) => (item: unknown) => items.some((each) => isNamed(each, key, keyValue(item, key)));

  const toCall = async (members: unknown[]) => {
    const inverseArgs = withMembers(inverse, undo.inverse.args, members);
    return context.resolveCall(tool, { tool: inverse.name, args: inverseArgs }, { $args: args, $result: members });
  };
  const toPlan = (members: Members, [call, ...more_calls]: StoredCall[]): DerivedPlan => {
    const [old, left] = [viewMembers(was, members), viewMembers(now, members)];
    const watched = Object.keys({ ...old, ...left }).map((field) => ({ path: [field], was: old[field] }));
    return { call, ...(more_calls.length > 0 && { more_calls }), read, left, watched, members };
  };

  if (inverse.name === tool.name) {
    if (!now.every(isIn(named))) throw new Error("the list has members that the write did not send");
    const [old, current] = [was, now].map((items) => items.map((item) => keyValue(item, key)));
    const isSameSet = isEqual(viewMembers(was, { key }), viewMembers(now, { key }));
    if (isSameSet && !isEqual(old, current)) throw new Error("it changed only the order of the list");
    return toPlan({ key }, isSameSet ? [] : [await toCall(old ?? [])]);
  }

  const changed = [...new Set(named)].filter((item) => !isIn(isRemoval ? now : was)(item));
  // A POST to a member that is already there acts on it, in some way that the list does not show.
  const isAction = tool.binding.method === "POST" && memberArgument(tool) !== undefined;
  if (changed.length === 0 && (isRemoval || isAction || attributes.length > 0))
    throw new Error(isRemoval ? "the list still shows the member" : "its member was there before");
  if (!isRemoval && !was.every(isIn(now))) throw new Error("other members left the list meanwhile");
  const inverseKey = keyFor(inverse, changed[0], key);
  const values = changed.map((item) => keyValue(item, inverseKey));
  const groups = memberArgument(inverse) ? values.map((value) => [value]) : values.length > 0 ? [values] : [];
  // Adding a member again may give it another role, or make a new object, and the undo must not call that a success.
  const compared = isRemoval
    ? Object.keys(changed.find(isRecord) ?? {}).filter((field) => OWN_FIELD.test(field))
    : attributes;
  return toPlan({ key: inverseKey, changed: values, attributes: compared }, await Promise.all(groups.map(toCall)));
}

/** The members that a write names, and the other fields that it sends, such as a role. */
function namedMembers(tool: HttpTool, args: Args): { names: unknown[]; attributes: string[] } {
  const whole = tool.binding.body?.argument && args[tool.binding.body.argument];
  if (Array.isArray(whole)) return { names: whole, attributes: [] };
  const sent = viewBody(tool).sent(args);
  const argument = memberArgument(tool);
  if (argument) return { names: [args[argument]], attributes: Object.keys(sent) };
  const [names, ...others] = Object.values(sent);
  if (!Array.isArray(names) || others.length > 0) throw new Error("it did not send one list of members");
  return { names, attributes: [] };
}

/** The field by which `shown` has all the members that a write named. There is none in a list of plain values. */
function findKey(tool: HttpTool, names: unknown[], shown: unknown[], all: unknown[]): string | undefined {
  const sample = all.find(isRecord);
  const keys = sample ? KEYS.filter((key) => key in sample) : [undefined];
  const matching = keys.filter((key) => names.every((name) => shown.some((item) => isNamed(item, key, name))));
  if (matching.length === 0) throw new Error("a read of the list does not show the members that it named");
  // An empty list does not show which field the API takes, but its schema may.
  const takesText = names.length > 0 ? typeof names[0] === "string" : listSchema(tool).types.includes("string");
  return matching.find((key) => (typeof keyValue(sample, key) === "string") === takesText) ?? matching[0];
}

/** The field that an inverse's path takes, which may differ from the one that the write sent. */
function keyFor(inverse: HttpTool, item: unknown, sentKey: string | undefined): string | undefined {
  const argument = memberArgument(inverse);
  if (!argument || !isRecord(item)) return sentKey;
  const candidates = [normalizeName(argument), ...KEYS.toSorted((a, b) => b.length - a.length)];
  return candidates.find((key) => key in item && normalizeName(argument).endsWith(key)) ?? sentKey;
}

function listSchema(tool: HttpTool) {
  const [field] = viewBody(tool).declared;
  const whole = viewSchema(tool.input).child(tool.binding.body?.argument ?? "");
  return (field === undefined ? whole : viewBody(tool).fieldSchema(field)).child(0);
}

/** An inverse's template with its members, as references, so that an id becomes text or a number as the tool needs. */
function withMembers(inverse: HttpTool, address: Args, members: unknown[]): Args {
  const references = members.map((_, index) => ({ $from: `$result[${index}]` }));
  const argument = memberArgument(inverse);
  if (argument) return { ...address, [argument]: references[0] };
  const body = viewBody(inverse);
  const [field] = body.declared;
  if (field !== undefined) return { ...address, ...body.toArgs({}, { [field]: references }) };
  return { ...address, [inverse.binding.body?.argument ?? "body"]: references };
}

/** Finds others' work that rests on the members that an undo would remove. */
export async function assessMembers(context: UndoContext, inverse: HttpTool, plan: UndoPlan, write: RecordedWrite) {
  const list = await findAddress(context, plan.read);
  const names = [...(plan.members?.changed ?? []), ...(await namesIn(context, write))].map(String);
  for await (const later of context.otherWrites({ after: write.id })) {
    if (!list || later.record.caller === write.caller) continue;
    if (depthUnder(list, toAddress(later.tool, later.args)) === undefined || !isHttp(later.tool)) continue;
    // Somebody who added the same member again changed nothing that a read shows, but wants it there.
    if (!plan.members?.changed || sentNames(later.tool, later.args).some((name) => names.includes(name)))
      return { conflict: "Another caller has since written the same members, and that would be lost." };
  }
  if (!deletesObject(inverse) || !inverse.related?.children) return { is_independent: true };

  // A member with collections of its own is an object, and deleting it could delete what is in them.
  const doubts: string[] = [];
  for (const call of [plan.call ?? [], plan.more_calls ?? []].flat()) {
    const impact = await assessDelete(context, inverse, { call, left: {}, is_own: true }, write);
    if (impact.conflict) return impact;
    doubts.push(...(impact.doubts ?? []));
  }
  return { doubts };
}

async function namesIn(context: UndoContext, { tool: name, args }: RecordedWrite): Promise<string[]> {
  const tool = await context.findTool(name);
  return tool && isHttp(tool) && isRecord(args) ? sentNames(tool, args) : [];
}

/** Every value of a write's arguments, apart from those that address the list. */
function sentNames(tool: HttpTool, args: Args): string[] {
  const address = pathArguments(tool.binding).filter((name) => name !== memberArgument(tool));
  return Object.entries(args).flatMap(([name, value]) => (address.includes(name) ? [] : scalarTexts(value)));
}
