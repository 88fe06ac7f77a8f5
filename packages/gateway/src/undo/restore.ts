import { type Args, checkArguments, type HttpTool, MASK } from "@toolrail/schema-core";
import { pathArguments } from "@toolrail/schema-core/http";
import { bodyOf } from "./body.ts";
import { asWritten, idsOf, linksIn } from "./links.ts";
import { differences, isMasked, isSame, isStamp, objectIn } from "./objects.ts";
import { DERIVED, type UnsentFields, type Views } from "./rest/unsent-fields.ts";

/** How to set an update's fields back with the same tool. */
export type Restore = {
  /** The old value of each field that the update changed, as it is written; absent if the field was. */
  fields: { name: string; was?: unknown }[];
  /** Fields that the request cannot do without, sent as they stand at the time. */
  carried: string[];
  /** The tool's other fields, which the update left as they were and its undo must too. */
  bystanders: string[];
  /** Fields that were not sent and changed meanwhile, perhaps by somebody else. They are left as they are. */
  doubtful?: { name: string; was?: unknown }[];
};

type Update = {
  tool: HttpTool;
  args: Args;
  reply: unknown;
  before: unknown;
  after: unknown;
  links: string[];
  unsent: UnsentFields;
};

const kindOf = (value: unknown) => (Array.isArray(value) ? `list of ${typeof (value[0] ?? "")}` : typeof value);

/** What an update changed, if sending the old values would put it back exactly. Throws the reason if not. */
export function planRestore(update: Update): Restore {
  const { tool, args, reply, before, after, unsent } = update;
  const body = bodyOf(tool);
  const [was, now, said] = [before, after, reply].map((data) => objectIn(data).object) as [Args, Args, Args];
  // A field that held a pinned variable's value, and still does, needs nothing from us: the pin sends it again.
  const resent = variableFields(tool).filter((field) => was[field] === MASK && now[field] === MASK);
  const isOwn = (field: string) => !resent.includes(field);
  const sent = Object.fromEntries(Object.entries(body.sent(args)).filter(([field]) => isOwn(field)));
  // PUT replaces the object, so it can change a field by leaving it out. Some APIs' PATCH clears such fields too.
  const replaces = tool.binding.method === "PUT";
  const reach = [
    ...new Set([...Object.keys(sent), ...body.declared.filter((field) => replaces || unsent.own.includes(field))]),
  ].filter(isOwn);
  const isLock = (field: string) => isStamp(field) && (!isSame(sent[field], now[field]) || !(field in sent));
  const linkedAlready = linksIn(sent, before);
  const isKept = (field: string) =>
    linkedAlready.includes(field) ? isSame(idsOf(was[field]), idsOf(now[field])) : isSame(was[field], now[field]);

  for (const field of Object.keys(sent)) {
    if (now[field] === undefined && sent[field] !== null) throw new Error(`a read does not show ${field}`);
    if (isMasked(was[field])) throw new Error(`the old value of ${field} is masked`);
  }
  const isWritten = (field: string) => field in sent || unsent.own.includes(field);
  const changed = reach.filter((field) => isWritten(field) && !isKept(field) && !isLock(field));
  // If reads lag behind writes, the update seems to have changed nothing, and undo would claim to have reversed it.
  const isAsWritten = (field: string) => [sent, said].some((view) => field in view && isSame(view[field], now[field]));
  const unseen = Object.keys(sent).find(
    (field) => !isAsWritten(field) && !linkedAlready.includes(field) && !isLock(field),
  );
  if (unseen && changed.length === 0) throw new Error(`a read does not show the new value of ${unseen}`);
  const fields = changed.map((name) => ({ name, was: oldValue(name, { sent, was, now, said }, update) }));
  const lost =
    replaces && Object.keys(differences(was, now)).find((field) => !reach.includes(field) && now[field] === undefined);
  if (lost) throw new Error(`it dropped ${lost}, which this tool cannot set`);

  // A query may list the fields to change, as an update mask does, and would clear those that are then missing.
  const hasQuery = tool.binding.parameters.some((parameter) => parameter.in === "query" && parameter.argument in args);
  const needed = replaces || hasQuery ? reach : reach.filter(isLock);
  const carried = [...new Set([...needed, ...body.required])].filter((field) => !changed.includes(field));
  const bystanders = body.declared.filter((field) => isKept(field) && !carried.includes(field) && !DERIVED.test(field));
  const doubtful = unsent.doubtful.map((name) => ({ name, was: was[name] }));
  const restore = { fields, carried, bystanders, ...(doubtful.length > 0 && { doubtful }) };
  const checked =
    changed.length === 0
      ? { ok: true as const }
      : checkArguments(tool, restoringArgs(tool, args, restore, after), (value) => value === MASK);
  if (!checked.ok) throw new Error(`the old values cannot be sent back: ${checked.error.message}`);
  return restore;
}

function variableFields(tool: HttpTool): string[] {
  const pins = Object.entries(tool.concealed?.pins ?? {}).filter(([, pin]) => "env" in pin);
  return tool.binding.body?.argument ? [] : Object.keys(bodyOf(tool).sent(Object.fromEntries(pins)));
}

/** What to send to set one field back. Throws the reason if nothing would. */
function oldValue(field: string, views: Views, { tool, args, links }: Update): unknown {
  const [sent, was, now, said] = [views.sent, views.was, views.now, views.said].map((view) => view[field]);
  const compared = (value: unknown) => (links.includes(field) ? idsOf(value) : value);
  if (said !== undefined && !isSame(compared(said), compared(now)))
    throw new Error(`somebody changed ${field} straight afterwards`);
  if (isMasked(was)) throw new Error(`the old value of ${field} is masked`);
  const isAddress = pathArguments(tool.binding).some((name) => String(args[name]) === String(was));
  if (isAddress && /name|slug|key|id|path/i.test(field)) throw new Error(`changing ${field} may have moved the object`);
  const isTranslated = sent != null && now != null && kindOf(sent) !== kindOf(now) && !isSame(sent, now);
  return isTranslated ? asWritten(field, { sent, was, now }) : was;
}

/** The arguments that restore an object which now reads as `current`. */
export function restoringArgs(tool: HttpTool, args: Args, { fields, carried }: Restore, current: unknown): Args {
  const body = bodyOf(tool);
  const now = objectIn(current).object;
  const masked = carried.find((field) => isMasked(now[field]));
  if (masked) throw new Error(`${masked} would have to be sent again, and its value is masked`);

  const replaces = tool.binding.method === "PUT";
  const takesNull = (field: string) =>
    body.viewOf(field).types.length === 0 || body.viewOf(field).types.includes("null");
  const entries = [
    ...carried
      .map((field) => [field, now[field]] as const)
      .filter(([field, value]) => value !== null || takesNull(field)),
    // A PUT clears a field by leaving it out; a PATCH has to say null.
    ...fields.map(
      ({ name, was }) =>
        [
          name,
          replaces && (was === undefined || (was === null && !takesNull(name))) ? undefined : (was ?? null),
        ] as const,
    ),
  ];
  return body.toArgs(args, Object.fromEntries(entries.filter(([, value]) => value !== undefined)));
}
