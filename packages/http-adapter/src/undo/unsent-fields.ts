// A field that an update did not send can differ afterwards for two reasons: the API clears what it is not sent, or
// somebody else changed the field meanwhile. Undo must restore the first kind and leave the second.

import { isRecord } from "@toolrail/error-shape";
import type { Args, HttpTool } from "@toolrail/schema-core";
import { collectionNames, normalizeName } from "@toolrail/schema-core/http";
import { isEmpty, isEqual, isIdentifyingField, isVersionField, type UndoContext } from "@toolrail/schema-core/undo";
import { depthUnder, toAddress } from "./address.ts";
import { viewBody } from "./body.ts";

/** Fields that the API derives from others. For example, it clears `closed_at` when an issue is reopened. */
export const DERIVED = /_(at|on|by)$|[a-z](At|On|By)$/;
/** How long before an update's end another write can have begun and still overlap it. */
const OVERLAP_MS = 2 * 60_000;

/** The object's fields: as the update sent them, as they were read before and after, and as its reply showed them. */
export type FieldViews = Record<"sent" | "was" | "now" | "replied", Args>;

/** The unsent fields that changed. The update changed those in `own`; somebody else may have changed those in `doubtful`. */
export type UnsentFields = { own: string[]; doubtful: string[] };

export async function classifyUnsentFields(
  context: UndoContext,
  tool: HttpTool,
  args: Args,
  views: FieldViews,
  envelope?: string,
): Promise<UnsentFields> {
  const { sent, was, now, replied } = views;
  const body = viewBody(tool, envelope);
  const replaces = tool.binding.method === "PUT";
  const unsent = body.declared.filter((field) => !(field in sent) && !isVersionField(field));
  const isCleared = (field: string) => !isEmpty(was[field]) && isEmpty(now[field]) && !DERIVED.test(field);
  const changed = unsent
    .filter((field) => (replaces ? !isEqual(was[field], now[field]) : isCleared(field)))
    // The update's own reply still had the old value, so the change came after it.
    .filter((field) => !(field in replied && isEqual(replied[field], was[field])));
  if (changed.length === 0) return { own: [], doubtful: [] };

  const others = await fieldsWrittenMeanwhile(context, tool, args);
  const isSetBy = (field: string, value: unknown) =>
    isEqual(value, now[field]) || (isEmpty(value) && isEmpty(now[field]));
  const isOthers = (field: string) =>
    others.some(
      ({ fields, part }) =>
        (field in fields && isSetBy(field, fields[field])) || collectionNames(field).includes(normalizeName(part)),
    );
  const rest = changed.filter((field) => !isOthers(field));

  const isFreeText = (field: string) =>
    typeof was[field] === "string" && !body.fieldSchema(field).schemas.some((schema) => schema.enum);
  const kept = unsent.filter(
    (field) =>
      isFreeText(field) &&
      !isEmpty(was[field]) &&
      !changed.includes(field) &&
      !isIdentifyingField(field) &&
      !DERIVED.test(field),
  );
  // An API that clears what it is not sent clears every such field. A single null is more likely a person's edit.
  const isOneNull = rest.length === 1 && now[String(rest[0])] === null;
  const isClearing = rest.length > kept.length && !isOneNull;
  const isOwn = (replaces || isClearing) && !(others.length === 0 && skipsVersion(was, now));
  return isOwn ? { own: rest, doubtful: [] } : { own: [], doubtful: rest };
}

/** The other recent writes to the same object, each with the fields that it sent or the subpath, such as `labels`, that it wrote to. */
async function fieldsWrittenMeanwhile(context: UndoContext, tool: HttpTool, args: Args) {
  const address = toAddress(tool, args);
  const writes: { fields: Args; part: string }[] = [];
  for await (const other of context.otherWrites({ since: (await context.now()) - OVERLAP_MS })) {
    const written = toAddress(other.tool, other.args);
    const depth = address && depthUnder(address, written);
    if (depth === undefined) continue;
    // The update itself is in the ledger too, with the same tool and arguments.
    if (other.tool.name === tool.name && isEqual(other.args, args)) continue;
    if (depth > 0) writes.push({ fields: {}, part: written?.parts.at(-depth) ?? "" });
    else
      writes.push({ fields: Object.assign({}, other.args, ...Object.values(other.args).filter(isRecord)), part: "" });
  }
  return writes;
}

/** Whether a counter shows a second write between the two reads. */
function skipsVersion(was: Args, now: Args): boolean {
  const counters = Object.keys(now).filter((field) => /^_?(version|revision|rev|lock_version)$/i.test(field));
  return counters.some((field) => Number(now[field]) - Number(was[field]) === 2);
}
