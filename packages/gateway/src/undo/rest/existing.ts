// A 201 does not prove a new object. An upsert answers it with one that it found, and POST /teams/{id}/users with a user
// that it only put on the team. Deleting that object is no undo.
import { isRecord } from "@toolrail/error-shape";
import type { WriteRecord } from "@toolrail/idempotency";
import { type Args, type CallTemplate, isHttp, type Reply, type Tool } from "@toolrail/schema-core";
import { pathArguments } from "@toolrail/schema-core/http";
import type { Scope } from "../../types.ts";
import { bodyOf } from "../body.ts";
import { sight, toCall } from "../calls.ts";
import { isAnother, isEmpty, objectIn } from "../objects.ts";
import { otherWrites } from "../others.ts";
import type { Before, Existing, Plan } from "../plan.ts";
import {
  type Address,
  addressOf,
  collectionName,
  depthBeneath,
  findAddress,
  hasMethod,
  pathValues,
  scalarsIn,
} from "./address.ts";
import { hasIdentity, identityOf, readPage, unfiltered } from "./lists.ts";

const ID = /^_?(id|uuid|guid|gid|sid)$/i;
const CREATED =
  /^_?((date|time)_?(created|added)|(created?|creation|inserted)_?(at|on|date|time|date_?time|timestamp|ts)?_?(utc|gmt|ms)?|(add(ed)?|registered|signed_?up)_?(at|on|date|time))$/i;
const UPDATED = /^_?(date_?|time_?|last_?)?(updated?|modified)_?(at|on|date|time|date_?time|timestamp)?$/i;
const OWN_PART = /^_?(meta(data)?|attributes|properties|fields|sys|system_?data|audit|timestamps|dates)$/i;
/** Fields by which an API may find an object that it already has. */
const NATURAL_KEY =
  /^(\w*e_?mail(_?address)?|\w*phone(_?number)?|external_?(id|key|ref\w*)|ref(erence)?|serial(_?number)?|handle|sku|user_?name|login|slug|key|code|name|url|domain)$/i;
const UPSERT =
  /upsert|(create|add|insert)s?\b[\w ]{0,30}\bor[ -](update|replace|get|return|find)|(find|get|update)s?[ -]or[ -](create|add|insert)|already exists?\b[^.]{0,60}\b(updat|merg|overwrit|replac)/i;

/** An object that is older than this was surely there before, however the two machines' clocks differ. */
const SURELY_OLD_MS = 10 * 60_000;
/** One that is older than this probably was, unless the API's clock is slow. */
const PROBABLY_OLD_MS = 30_000;
/** A time with no zone, or a date alone, can be this far out. */
const NO_ZONE_MS = 40 * 60 * 60_000;
/** The most that one write leaves between an object's creation and its last change. */
const ONE_WRITE_MS = 5000;

/**
 * The look to take before a POST that could match an existing object: at the address that its arguments name, or else in
 * the list that it posts to. Nothing if it sends nothing by which it could be matched. `addressing` are the fields of
 * its reply from which its object's address is made.
 */
export function lookForExisting(
  scope: Scope,
  tool: Tool,
  args: Args,
  { read, addressing }: { read?: CallTemplate; addressing: unknown[] },
): (() => Promise<Existing | undefined>) | undefined {
  if (!hasMethod(tool, "POST")) return undefined;
  const body = tool.binding.body?.argument ? args[tool.binding.body.argument] : bodyOf(tool).sent(args);
  const sent: Args = Object.assign({}, ...Object.values(fieldsOf(body)).filter(isRecord), fieldsOf(body));
  const keys = Object.keys(sent).filter((field) => NATURAL_KEY.test(field) || ID.test(field));
  if (keys.length === 0 && !isUpsert(tool, args)) return undefined;

  const inList = async (name: string): Promise<Existing | undefined> => {
    const list = await scope.catalog.lookup(name, { isInner: true });
    if (!list || !isHttp(list)) return undefined;
    const values = pathValues(tool, args);
    const address = pathArguments(list.binding).map((argument, index) => [argument, values[index]]);
    const filter = keys.filter((key) => key in list.input.properties).map((key) => [key, sent[key]]);
    const given = { ...unfiltered(list), ...Object.fromEntries([...filter.slice(0, 1), ...address]) };
    const call = await toCall(scope, tool, { tool: name, args: given }, {});
    const { items, isComplete } = await readPage(scope, call, collectionName(list));
    const identities = items.map((item) => identityOf(item, addressing));
    return { identities, is_complete: isComplete && !identities.some(isEmpty) };
  };
  const look = async () => {
    const call = read && (await toCall(scope, tool, read, { $args: args, $result: body }).catch(() => undefined));
    if (!call) return tool.related?.list === undefined ? undefined : inList(tool.related.list);
    const { data } = await sight(scope, call);
    const identities = data === undefined ? [] : [identityOf(data, addressing)];
    return { identities, is_complete: !identities.some(isEmpty) };
  };
  return () => look().catch(() => undefined);
}

type Made = { tool: Tool; args: Args; reply: unknown; left: unknown; existing?: Existing };

/** Why the object that a write gave back cannot be taken for one that it made, if it cannot. */
export function whyNotNew({ tool, args, reply, left, existing }: Made): string | undefined {
  const age = ageOf(left, args, Date.now());
  const isKnown = existing?.identities.some((identity) => hasIdentity(left, identity));
  if (isKnown || saysExisted(reply) || age > SURELY_OLD_MS || wasChangedLater(left, args)) {
    return "its object existed before";
  }
  const isShownNew = existing?.is_complete || age < PROBABLY_OLD_MS;
  return isUpsert(tool, args) && !isShownNew ? "it creates or updates, and nothing shows which it did" : undefined;
}

/**
 * Throws if a declared DELETE, whose path `address` fills, would remove an object that was there before the write. Gives
 * true if the object's age need not be looked at again.
 */
export function checkDeclaredDelete(
  address: unknown[],
  { tool, args, reply, before }: { tool: Tool; args: Args; reply: Reply; before: Before },
  left: unknown,
): boolean | undefined {
  const id = String(address.at(-1));
  // DELETE /teams/{id}/users/{user}, for a user whom the write named, only takes that user off the team.
  if (address.length > 1 && scalarsIn(args).includes(id)) return true;
  // The declared read, and the reply, may show another object, such as the cart that an item went into.
  const showsIt = (data: unknown) => Object.values(objectIn(data).object).some((value) => String(value) === id);
  if (showsIt(before?.data)) throw new Error("its object existed before");
  const shown = [left, reply.data].find(showsIt);
  const reason = whyNotNew({ tool, args, reply: reply.data, left: shown, existing: before?.existing });
  if (reason) throw new Error(reason);
  return !showsIt(left) || before?.existing?.is_complete;
}

/** Whether a write's arguments, apart from its path, hold the id of the object that it gave back. */
export function givesId(tool: Tool, args: Args, data: unknown): boolean {
  const parents = isHttp(tool) ? pathArguments(tool.binding) : [];
  const given = Object.entries(args).flatMap(([name, value]) => (parents.includes(name) ? [] : scalarsIn(value)));
  return Object.entries(objectIn(data).object).some(([field, id]) => ID.test(field) && given.includes(String(id)));
}

/** At the time of an undo: the weaker signs that the object is older than its write, which a person can weigh. */
export async function doubtAboutAge(
  scope: Scope,
  write: WriteRecord,
  { left, is_own }: Plan,
  address: Address,
): Promise<string | undefined> {
  if (is_own) return undefined;
  if (ageOf(left, write.args, write.created_at) > PROBABLY_OLD_MS || wasChangedLater(left, write.args)) {
    return "The object's own dates say that it is older than this write.";
  }
  for await (const earlier of otherWrites(scope, { before: write.id, since: write.created_at - SURELY_OLD_MS })) {
    if (hasMethod(earlier.tool, "DELETE") && depthBeneath(address, addressOf(earlier.tool, earlier.args)) === 0) break;
    const isSamePlace = depthBeneath(address, await findAddress(scope, earlier.plan.read)) === 0;
    if (isSamePlace && !isAnother(earlier.plan.left, left)) return "An earlier write gave back the same object.";
  }
  return undefined;
}

function isUpsert({ name, description, details = "" }: Tool, args: Args): boolean {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|_/g, " ");
  const asksForIt = ([argument, value]: [string, unknown]) =>
    /^(upsert|on_?(conflict|duplicate)|update_?(enabled|existing|if_?exists))$/i.test(argument) && Boolean(value);
  return UPSERT.test(`${words}. ${description}. ${details}`) || Object.entries(args).some(asksForIt);
}

function saysExisted(reply: unknown): boolean {
  return Object.entries(fieldsOf(reply)).some(
    ([field, value]) =>
      (/^((is|was)_?)?(new|created)$/i.test(field) && value === false) ||
      (/^(already_?)?exist(ed|ing)$/i.test(field) && value === true) ||
      (/^(result|action|operation)$/i.test(field) && /^(updated|merged|noop)$/i.test(String(value))),
  );
}

/** An object's fields, with those of its wrapper and of the parts in which some APIs keep them. */
function fieldsOf(data: unknown): Args {
  if (!isRecord(data)) return {};
  const { object } = objectIn(data);
  const parts = Object.entries(object).flatMap(([field, value]) => (OWN_PART.test(field) ? [value] : []));
  return Object.assign({}, ...[data, object, ...parts].filter(isRecord));
}

/** One of an object's times, unless the write set it, as an import does. Its `time` is NaN if there is none. */
function timeIn(data: unknown, kind: RegExp, args: unknown): { time: number; hasZone: boolean; hasClock: boolean } {
  const given = scalarsIn(args).map(toTime);
  const found = Object.entries(fieldsOf(data)).find(([field, value]) => kind.test(field) && toTime(String(value)) > 0);
  const text = String(found?.[1]);
  const isEpoch = /^[\d.]+$/.test(text);
  return {
    time: given.some((time) => time === toTime(text)) ? Number.NaN : toTime(text),
    hasZone: isEpoch || /:\d\d(\.\d+)? ?(Z|GMT|UTC|[+-]\d\d:?\d\d)$/.test(text),
    hasClock: isEpoch || text.includes(":"),
  };
}

function toTime(text: string): number {
  if (/^\d{9,13}(\.\d+)?$/.test(text)) return Number(text) < 1e11 ? Number(text) * 1000 : Number(text);
  return /\d{4}[-/]\d\d[-/]\d\d|\d \w{3} \d{4}/.test(text) ? Date.parse(text) : Number.NaN;
}

/** The least that an object's age can have been at the time `at`. NaN if it does not say, or too loosely to tell. */
function ageOf(data: unknown, args: unknown, at: number): number {
  const { time, hasZone } = timeIn(data, CREATED, args);
  return hasZone || at - time > NO_ZONE_MS ? at - time : Number.NaN;
}

/** Both times are from the API's clock, so this holds however wrong that is. */
function wasChangedLater(data: unknown, args: unknown): boolean {
  const [created, updated] = [timeIn(data, CREATED, args), timeIn(data, UPDATED, args)];
  return created.hasClock && created.hasZone === updated.hasZone && updated.time - created.time > ONE_WRITE_MS;
}
