// A 201 does not prove that an object is new. An upsert can return an object that it found, and POST /teams/{id}/users
// returns a user that it only added to the team. An undo must not delete either of them.

import { isRecord, valueAt } from "@toolrail/error-shape";
import { type Args, type HttpTool, isHttp, type Tool } from "@toolrail/schema-core";
import { pathArguments } from "@toolrail/schema-core/http";
import {
  type ExistingObjects,
  isEmpty,
  type RecordedWrite,
  referencedPaths,
  type UndoContext,
  type UndoPlan,
  unwrapObject,
} from "@toolrail/schema-core/undo";
import { type Address, collectionName, deletesObject, pathValues, type RestRules, scalarTexts } from "./address.ts";
import { viewBody } from "./body.ts";
import { wasGivenBefore } from "./earlier.ts";
import { hasIdentity, identityFields, includeAllArgs, readPage } from "./lists.ts";

const ID = /^_?(id|uuid|guid|gid|sid)$/i;
const CREATED =
  /^_?((date|time)_?(created|added)|(created?|creation|inserted)_?(at|on|date|time|date_?time|timestamp|ts)?_?(utc|gmt|ms)?|(add(ed)?|registered|signed_?up)_?(at|on|date|time))$/i;
const UPDATED = /^_?(date_?|time_?|last_?)?(updated?|modified)_?(at|on|date|time|date_?time|timestamp)?$/i;
const NESTED_FIELDS = /^_?(meta(data)?|attributes|properties|fields|sys|system_?data|audit|timestamps|dates)$/i;
/** Fields by which an API may find an object that it already has. */
const NATURAL_KEY =
  /^(\w*e_?mail(_?address)?|\w*phone(_?number)?|external_?(id|key|ref\w*)|ref(erence)?|serial(_?number)?|handle|sku|user_?name|login|slug|key|code|name|url|domain)$/i;
const UPSERT =
  /upsert|(create|add|insert)s?\b[\w ]{0,30}\bor[ -](update|replace|get|return|find)|(find|get|update)s?[ -]or[ -](create|add|insert)|already exists?\b[^.]{0,60}\b(updat|merg|overwrit|replac|existing)/i;

/** An object that is older than this existed before the write, even if the two machines' clocks differ. */
const CERTAINLY_OLD_MS = 10 * 60_000;
/** An object that is older than this probably existed before, unless the API's clock is slow. */
const PROBABLY_OLD_MS = 30_000;
/** A time with no zone, or a date alone, can be wrong by this much. */
const MAX_ZONE_ERROR_MS = 40 * 60 * 60_000;
/** The longest gap that a single write leaves between an object's creation time and its update time. */
const MAX_WRITE_MS = 5000;

/**
 * Returns the search to run before a POST that could match an existing object. It reads the address that the arguments
 * name, or else the list that the POST adds to. There is none if the POST sends no field that the API could match on.
 */
export const planExistingSearch: RestRules["planExistingSearch"] = (context, tool, args) => {
  if (tool.binding.method !== "POST") return undefined;
  const { body, sent, keys } = findSentKeys(tool, args);
  if (keys.length === 0 && !isUpsert(tool, args) && !mayFind(tool)) return undefined;

  const read = tool.undo?.[0]?.read;
  const hasAddress = read && referencedPaths(read.args, "$result").every((path) => valueAt(body, path) !== undefined);
  // A search that has nothing to read would still cost the ledger a commit.
  if (!hasAddress && tool.related?.list === undefined) return undefined;

  const addressing = referencedPaths(tool.undo, "$result").map((path) => path.at(-1));
  const searchList = async (name: string): Promise<ExistingObjects | undefined> => {
    const list = await context.findTool(name);
    if (!list || !isHttp(list)) return undefined;
    const values = pathValues(tool, args);
    const address = pathArguments(list.binding).map((argument, index) => [argument, values[index]]);
    const filter = keys.filter((key) => key in list.input.properties).map((key) => [key, sent[key]]);
    const given = { ...includeAllArgs(list), ...Object.fromEntries([...filter.slice(0, 1), ...address]) };
    const call = await context.resolveCall(tool, { tool: name, args: given }, {});
    const { items, isComplete } = await readPage(context, call, collectionName(list));
    const identities = items.map((item) => identityFields(item, addressing));
    return { identities, is_complete: isComplete && !identities.some(isEmpty) };
  };
  const search = async () => {
    const call =
      hasAddress && (await context.resolveCall(tool, read, { $args: args, $result: body }).catch(() => undefined));
    if (!call) return tool.related?.list === undefined ? undefined : searchList(tool.related.list);
    const { data } = await context.readBack(call);
    const identities = data === undefined ? [] : [identityFields(data, addressing)];
    return { identities, is_complete: !identities.some(isEmpty) };
  };
  return () => search().catch(() => undefined);
};

/** A POST's body, its fields at any level that may describe the object, and those that an API could match on. */
function findSentKeys(tool: HttpTool, args: Args): { body: unknown; sent: Args; keys: string[] } {
  const body = tool.binding.body?.argument ? args[tool.binding.body.argument] : viewBody(tool).sent(args);
  const sent: Args = Object.assign({}, ...Object.values(allFields(body)).filter(isRecord), allFields(body));
  return { body, sent, keys: Object.keys(sent).filter((field) => NATURAL_KEY.test(field) || ID.test(field)) };
}

type CreateResult = {
  tool: Tool;
  args: Args;
  reply: unknown;
  left: unknown;
  existing?: ExistingObjects;
  status?: number;
};

const mayFind = ({ undo = [] }: Tool) => undo.some((each) => each.kind === "create" && each.may_find);

/** The reason to think that a write did not create the object that it returned, if there is one. */
export function whyNotNew({ tool, args, reply, left, existing, status = 201 }: CreateResult): string | undefined {
  const age = objectAge(left, args, Date.now());
  const isKnown = existing?.identities.some((identity) => hasIdentity(left, identity));
  if (isKnown || saysExisted(reply) || age > CERTAINLY_OLD_MS || wasChangedLater(left, args)) {
    return "its object existed before";
  }
  const isShownNew = existing?.is_complete || age < PROBABLY_OLD_MS;
  if (isShownNew) return undefined;
  if (status !== 201) return `it answered ${status}, not 201, so it may not have made a new object`;
  return isUpsert(tool, args) ? "it creates or updates, and nothing shows which it did" : undefined;
}

/**
 * Throws if a declared DELETE would remove an object that existed before the write. Returns true if the object's age
 * need not be checked again at the time of the undo.
 */
export const checkDeclaredDelete: RestRules["checkDeclared"] = (inverse, { call, left }, write) => {
  if (!deletesObject(inverse)) return undefined;
  const { tool, args, reply, before } = write;
  const address = pathValues(inverse, call.args);
  const id = String(address.at(-1));
  // DELETE /teams/{id}/users/{user}, for a user whom the write named, only takes that user off the team.
  if (address.length > 1 && scalarTexts(args).includes(id)) return true;
  // The declared read, and the reply, may show another object, such as the cart that an item went into.
  const showsIt = (data: unknown) => Object.values(unwrapObject(data).object).some((value) => String(value) === id);
  if (showsIt(before?.data)) throw new Error("its object existed before");
  const shown = [left, reply.data].find(showsIt);
  const reason = whyNotNew({ tool, args, reply: reply.data, left: shown, existing: before?.existing });
  if (reason) throw new Error(reason);
  return !showsIt(left) || before?.existing?.is_complete;
};

/** Whether a write's arguments, apart from its path, hold the id of the object that it returned. */
export function givesId(tool: Tool, args: Args, data: unknown): boolean {
  const parents = isHttp(tool) ? pathArguments(tool.binding) : [];
  const given = Object.entries(args).flatMap(([name, value]) => (parents.includes(name) ? [] : scalarTexts(value)));
  return Object.entries(unwrapObject(data).object).some(([field, id]) => ID.test(field) && given.includes(String(id)));
}

/** Looks for weaker signs that the object is older than its write. They are shown to a person before the undo. */
export async function checkAge(
  context: UndoContext,
  write: RecordedWrite,
  { left, is_own }: UndoPlan,
  address: Address,
): Promise<string | undefined> {
  if (is_own) return undefined;
  const age = objectAge(left, write.args, write.created_at);
  const older = "The object's own dates say that it is older than this write.";
  if (age > PROBABLY_OLD_MS || wasChangedLater(left, write.args)) return older;
  if (await wasGivenBefore(context, write, { address, left, since: write.created_at - CERTAINLY_OLD_MS }))
    return "An earlier write gave back the same object.";
  // Somebody else may have made the object seconds ago, so a write that may have found it gets no allowance for clocks.
  return age > findTime(left, CREATED, write.args).precision && (await mayHaveMatched(context, write))
    ? older
    : undefined;
}

/** Whether a write is an upsert, or sent a name or the like to an operation that does not say that it creates. */
async function mayHaveMatched(context: UndoContext, { tool: name, args }: RecordedWrite): Promise<boolean> {
  const tool = await context.findTool(name);
  if (!tool || !isHttp(tool) || !isRecord(args)) return false;
  return isUpsert(tool, args) || (mayFind(tool) && findSentKeys(tool, args).keys.length > 0);
}

function isUpsert({ name, description, details = "" }: Tool, args: Args): boolean {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|_/g, " ");
  const asksForIt = ([argument, value]: [string, unknown]) =>
    /^(upsert|on_?(conflict|duplicate)|update_?(enabled|existing|if_?exists))$/i.test(argument) && Boolean(value);
  return UPSERT.test(`${words}. ${description}. ${details}`) || Object.entries(args).some(asksForIt);
}

function saysExisted(reply: unknown): boolean {
  return Object.entries(allFields(reply)).some(
    ([field, value]) =>
      (/^((is|was)_?)?(new|created)$/i.test(field) && value === false) ||
      (/^(already_?)?exist(ed|ing)$/i.test(field) && value === true) ||
      (/^(result|action|operation)$/i.test(field) && /^(updated|merged|noop)$/i.test(String(value))),
  );
}

/** An object's fields, including those of its wrapper and of nested parts such as `metadata`. */
function allFields(data: unknown): Args {
  if (!isRecord(data)) return {};
  const { object } = unwrapObject(data);
  const parts = Object.entries(object).flatMap(([field, value]) => (NESTED_FIELDS.test(field) ? [value] : []));
  return Object.assign({}, ...[data, object, ...parts].filter(isRecord));
}

/** Finds one of an object's timestamps. `time` is NaN if there is none, or if the write set it, as an import does. */
function findTime(data: unknown, kind: RegExp, args: unknown) {
  const given = scalarTexts(args).map(toTime);
  const found = Object.entries(allFields(data)).find(([field, value]) => kind.test(field) && toTime(String(value)) > 0);
  const text = String(found?.[1]);
  const isEpoch = /^[\d.]+$/.test(text);
  return {
    time: given.some((time) => time === toTime(text)) ? Number.NaN : toTime(text),
    hasZone: isEpoch || /:\d\d(\.\d+)? ?(Z|GMT|UTC|[+-]\d\d:?\d\d)$/.test(text),
    hasClock: isEpoch || text.includes(":"),
    /** How many milliseconds may have been cut off it. */
    precision: /\.\d{3}|^\d{13}/.test(text) ? 1 : 1000,
  };
}

function toTime(text: string): number {
  if (/^\d{9,13}(\.\d+)?$/.test(text)) return Number(text) < 1e11 ? Number(text) * 1000 : Number(text);
  return /\d{4}[-/]\d\d[-/]\d\d|\d \w{3} \d{4}/.test(text) ? Date.parse(text) : Number.NaN;
}

/** An object's age at the time `at`. It is NaN if the object has no creation time, or one too imprecise to use. */
function objectAge(data: unknown, args: unknown, at: number): number {
  const { time, hasZone } = findTime(data, CREATED, args);
  return hasZone || at - time > MAX_ZONE_ERROR_MS ? at - time : Number.NaN;
}

/** Whether an object was updated well after its creation. Both times are the API's, so clock skew does not matter. */
function wasChangedLater(data: unknown, args: unknown): boolean {
  const [created, updated] = [findTime(data, CREATED, args), findTime(data, UPDATED, args)];
  return created.hasClock && created.hasZone === updated.hasZone && updated.time - created.time > MAX_WRITE_MS;
}
