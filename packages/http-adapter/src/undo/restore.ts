import { failure, isRecord, toFailure, valueAt } from "@toolrail/error-shape";
import { type Args, checkArguments, type HttpTool, MASK, type Outcome } from "@toolrail/schema-core";
import { pathArguments } from "@toolrail/schema-core/http";
import {
  diffFields,
  type FieldRestore,
  findLinks,
  isEmpty,
  isEqual,
  isMasked,
  isServerStatus,
  isVersionField,
  type RestorePlan,
  type Snapshot,
  toLinkIds,
  toWrittenForm,
  unwrapObject,
} from "@toolrail/schema-core/undo";
import type { RestRules } from "./address.ts";
import { viewBody } from "./body.ts";
import { mergePatchArgs, planNested, restoreNested } from "./nested.ts";
import { DERIVED, type FieldViews, type UnsentFields } from "./unsent-fields.ts";

type Update = {
  tool: HttpTool;
  args: Args;
  before: unknown;
  views: FieldViews;
  links: string[];
  unsent: UnsentFields;
  envelope?: string;
};

/** Fields that describe a commit, beside the content that it writes. A read does not show them. */
const COMMIT_FIELD = /^((commit_?)?message|branch|author|committer|signoff)$/i;
/** The hash of the content that a write replaces. */
const CONTENT_HASH = /^sha$/i;

const typeName = (value: unknown) => (Array.isArray(value) ? `list of ${typeof (value[0] ?? "")}` : typeof value);

/** Plans how to restore what an update changed. Throws the reason if sending the old values would not restore it exactly. */
export function planRestore(update: Update): FieldRestore {
  const { tool, args, before, views, unsent, envelope } = update;
  const body = viewBody(tool, envelope);
  const { was, now, replied } = views;
  // A field that still holds a pinned variable's value needs no restoring, because the pin is sent again.
  const resent = variableFields(tool).filter((field) => was[field] === MASK && now[field] === MASK);
  const isOwn = (field: string) => !resent.includes(field);
  const isCommit = body.declared.some((field) => CONTENT_HASH.test(field));
  const notes = Object.keys(views.sent).filter((field) => isCommit && COMMIT_FIELD.test(field) && !(field in now));
  const sent = Object.fromEntries(
    Object.entries(views.sent).filter(([field]) => isOwn(field) && !notes.includes(field)),
  );
  // PUT replaces the object, so it can change a field by leaving it out. Some APIs' PATCH clears such fields too.
  const replaces = tool.binding.method === "PUT";
  const affected = [
    ...new Set([...Object.keys(sent), ...body.declared.filter((field) => replaces || unsent.own.includes(field))]),
  ].filter(isOwn);
  const isLock = (field: string) =>
    (isVersionField(field) || (CONTENT_HASH.test(field) && isEqual(sent[field], was[field]))) &&
    (!isEqual(sent[field], now[field]) || !(field in sent));
  const isReport = (field: string) => isServerStatus(field, now) && !tool.binding.path.endsWith("/status");
  const linkedAlready = findLinks(sent, before);
  const isKept = (field: string) =>
    linkedAlready.includes(field)
      ? isEqual(toLinkIds(was[field]), toLinkIds(now[field]))
      : isEqual(was[field], now[field]);

  for (const field of Object.keys(sent)) {
    // An object or a list whose last entry was removed may be left out of a read.
    const mayBeEmptied = typeof sent[field] === "object" && (sent[field] === null || was[field] !== undefined);
    if (now[field] === undefined && !mayBeEmptied) throw new Error(`a read does not show ${field}`);
    if (isMasked(was[field])) throw new Error(`the old value of ${field} is masked`);
  }
  const isWritten = (field: string) => field in sent || unsent.own.includes(field);
  const differing = affected.filter(
    (field) => isWritten(field) && !isKept(field) && !isLock(field) && !isReport(field),
  );
  const fields = differing.map((name) => planField(name, update)).filter(({ nested }) => nested?.values.length !== 0);
  const changed = fields.map(({ name }) => name);
  // If reads lag behind writes, the update seems to have changed nothing, and undo would claim to have reversed it.
  const isAsWritten = (field: string) =>
    [sent, replied].some((view) => field in view && isEqual(view[field], now[field]));
  const unseen = Object.keys(sent).find(
    (field) => !isAsWritten(field) && !linkedAlready.includes(field) && !isLock(field),
  );
  if (unseen && changed.length === 0) throw new Error(`a read does not show the new value of ${unseen}`);
  const lost =
    replaces &&
    Object.keys(diffFields(was, now)).find((field) => !affected.includes(field) && now[field] === undefined);
  if (lost) throw new Error(`it dropped ${lost}, which this tool cannot set`);

  // A query may list the fields to change, as an update mask does, and would clear those that are then missing.
  const hasQuery = tool.binding.parameters.some((parameter) => parameter.in === "query" && parameter.argument in args);
  const needed = replaces || hasQuery ? affected : affected.filter(isLock);
  // An envelope may have to say which object it holds, as in JSON:API.
  const identity = envelope ? ["id", "type"].filter((field) => field in sent) : [];
  const carried = [...new Set([...needed, ...body.required, ...notes, ...identity])].filter(
    (field) => !changed.includes(field),
  );
  const bystanders = body.declared.filter((field) => isKept(field) && !carried.includes(field) && !DERIVED.test(field));
  const doubtful = unsent.doubtful.map((name) => ({ name, was: was[name] }));
  const restore = {
    ...(envelope && { envelope }),
    fields,
    carried,
    bystanders,
    ...(doubtful.length > 0 && { doubtful }),
  };
  const checked =
    changed.length === 0
      ? { ok: true as const }
      : checkArguments(tool, restoringArgs(tool, args, restore, now), (value) => value === MASK || value === null);
  if (!checked.ok) throw new Error(`the old values cannot be sent back: ${checked.error.message}`);
  return restore;
}

function variableFields(tool: HttpTool): string[] {
  const pins = Object.entries(tool.concealed?.pins ?? {}).filter(([, pin]) => "env" in pin);
  return tool.binding.body?.argument ? [] : Object.keys(viewBody(tool).sent(Object.fromEntries(pins)));
}

function planField(name: string, update: Update): FieldRestore["fields"][number] {
  const { sent, was, now, replied } = update.views;
  const nested = planNested(update.tool, name, { sent: sent[name], was: was[name], now: now[name] });
  if (!nested) return { name, was: oldValue(name, update) };
  const isOverwritten = ({ path }: { path: string[] }) =>
    !isEqual(valueAt(replied[name], path), valueAt(now[name], path));
  if (isRecord(replied[name]) && nested.values.some(isOverwritten))
    throw new Error(`somebody changed ${name} straight afterwards`);
  return { name, nested };
}

/** The value that restores one field. Throws the reason if no value would. */
function oldValue(field: string, { tool, args, views, links }: Update): unknown {
  const [sent, was, now, replied] = [views.sent, views.was, views.now, views.replied].map((view) => view[field]);
  const compared = (value: unknown) => (links.includes(field) ? toLinkIds(value) : value);
  // A reply may use a field's name for something else, as `content` for the file whose content was written.
  const isSameField = replied !== undefined && !(isRecord(replied) && typeof now === "string");
  // It may also give null for what it does not repeat, such as a file's content.
  const isLeftOut = replied === null && isEqual(sent, now);
  if (isSameField && !isLeftOut && !isEqual(compared(replied), compared(now)))
    throw new Error(`somebody changed ${field} straight afterwards`);
  if (isMasked(was)) throw new Error(`the old value of ${field} is masked`);
  if (tool.binding.body?.uploads?.includes(field) && String(sent).startsWith("file: "))
    throw new Error(`a read does not show the file that ${field} held`);
  const isAddress = pathArguments(tool.binding).some((name) => String(args[name]) === String(was));
  if (isAddress && /name|slug|key|id|path/i.test(field)) throw new Error(`changing ${field} may have moved the object`);
  // A POST may add to a value, as a deposit does, and sending the old value would add again.
  if (tool.binding.method === "POST" && typeof sent === typeof now && !isRecord(sent) && !links.includes(field)) {
    const isSet = isEqual(sent, now) || (Array.isArray(sent) && isEqual(new Set(sent), new Set([now].flat())));
    if (!isSet) throw new Error(`a read does not show ${field} as it was sent`);
  }
  if (typeof was === "number" && toSeconds(sent) === now) return `${was}s`;
  const isTranslated = sent != null && now != null && typeName(sent) !== typeName(now) && !isEqual(sent, now);
  return isTranslated ? toWrittenForm(field, { sent, was, now }) : was;
}

/** The seconds in a duration such as `1h`, which some APIs take as text and show as a number. */
function toSeconds(value: unknown): number {
  const [, count, unit = ""] = /^(\d+)([smhd])$/.exec(String(value)) ?? [];
  return Number(count) * ({ s: 1, m: 60, h: 3600, d: 86_400 }[unit] ?? Number.NaN);
}

/** The arguments that restore an object which now reads as `now`. */
function restoringArgs(tool: HttpTool, args: Args, { fields, carried, envelope }: FieldRestore, now: Args): Args {
  const body = viewBody(tool, envelope);
  const masked = carried.find((field) => isMasked(now[field]));
  if (masked) throw new Error(`${masked} would have to be sent again, and its value is masked`);

  const replaces = tool.binding.method === "PUT";
  const takesNull = (field: string) =>
    body.fieldSchema(field).types.length === 0 || body.fieldSchema(field).types.includes("null");
  const entries = [
    ...carried
      .map((field) => [field, field in now || !COMMIT_FIELD.test(field) ? now[field] : body.sent(args)[field]] as const)
      .filter(([field, value]) => value !== null || takesNull(field)),
    // A PUT clears a field by leaving it out; a PATCH has to say null.
    ...fields.map(({ name, was, nested }) => {
      if (nested) return [name, restoreNested(nested, now[name])] as const;
      const isLeftOut = replaces && (was === undefined || (was === null && !takesNull(name)));
      return [name, isLeftOut ? undefined : (was ?? null)] as const;
    }),
  ];
  const values = Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  return { ...body.toArgs(args, values), ...mergePatchArgs(tool) };
}

/** The arguments that show a person which old values an undo would send. */
export function previewRestore(tool: HttpTool, { call, restore }: RestorePlan): Args {
  return viewBody(tool, restore.envelope).toArgs(
    call.args,
    Object.fromEntries(
      restore.fields.map(({ name, was, nested }) => [
        name,
        nested ? restoreNested({ ...nested, form: "patch" }, {}) : (was ?? null),
      ]),
    ),
  );
}

/** Restores an update's fields, and keeps the current values of the object's other fields. */
export const runRestore: RestRules["restore"]["run"] = async (context, tool, { call, read, left, restore }, send) => {
  const readObject = () => context.readBack(read, { retryMissing: true });
  const current = await readObject().catch(toFailure);
  if ("error" in current) return { ...current, delivery: "not_sent" };
  // Without the object's other fields, a request that replaces it would clear them.
  if (current.data === undefined) {
    const message = "Nothing was undone, because the object was not found";
    return { ...failure("UPSTREAM_ERROR", message, "Undo it again later."), delivery: "not_sent" };
  }
  const was = unwrapObject(current.data).object;
  let { fields } = restore;
  // A PUT of a free-form object would drop the fields that others have added since the write.
  const isOpenPut = tool.binding.method === "PUT" && viewBody(tool, restore.envelope).declared.length === 0;
  const isAdded = (field: string) =>
    !(field in unwrapObject(left).object) && !fields.some(({ name }) => name === field);
  const added = isOpenPut ? Object.keys(was).filter(isAdded) : [];
  const sendWith = (cleared: string[], isRepair: boolean): Outcome | Promise<Outcome> => {
    try {
      const carried = [...restore.carried, ...added, ...cleared];
      return send(restoringArgs(tool, call.args, { ...restore, fields, carried }, was), isRepair);
    } catch (thrown) {
      return { ...failure("NOT_UNDOABLE", toFailure(thrown).error.message, "Tell a person."), delivery: "not_sent" };
    }
  };
  // Some APIs refuse or ignore null for a link, and take 0 or empty text to mean none.
  const sent = viewBody(tool, restore.envelope).sent(call.args);
  const useEmptyLinks = (now: Args): boolean => {
    const isStillLinked = ({ name, was, nested }: (typeof fields)[number]) =>
      !nested &&
      was == null &&
      typeof sent[name] !== "object" &&
      (isRecord(now[name]) || (/_id$|Id$/.test(name) && Boolean(now[name])));
    const isNeeded = fields.some(isStillLinked);
    fields = fields.map((field) =>
      isStillLinked(field) ? { ...field, was: typeof sent[field.name] === "number" ? 0 : "" } : field,
    );
    return isNeeded;
  };
  let outcome = await sendWith([], false);
  if (!outcome.ok && [400, 422].includes(outcome.error.status ?? 0) && useEmptyLinks(was))
    outcome = await sendWith([], false);
  if (!outcome.ok) return outcome;

  // Some APIs clear every field that they are not sent. If this one just did, a second request puts those values back.
  const { data: after = current.data } = await readObject().catch((): Snapshot => ({}));
  const now = unwrapObject(after).object;
  const cleared = restore.bystanders.filter((field) => !isEmpty(was[field]) && isEmpty(now[field]));
  // Only a link that is as it was before the request was ignored. Another value is somebody else's change.
  const ignored =
    after === current.data
      ? {}
      : Object.fromEntries(
          Object.entries(now).filter(([field, value]) => isEqual(toLinkIds(value), toLinkIds(was[field]))),
        );
  const repaired = useEmptyLinks(ignored) || cleared.length > 0 ? await sendWith(cleared, true) : outcome;
  if (repaired.ok || cleared.length === 0) return repaired;
  const message = `Setting it back cleared ${cleared.join(", ")}, which could not be put back.`;
  return { ...failure("UNDO_FAILED", message, "Tell a person."), delivery: "refused" };
};
