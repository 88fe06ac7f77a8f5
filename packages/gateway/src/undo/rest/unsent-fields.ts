// A field that an update did not send can differ afterwards for two reasons: the API clears what it is not sent, or
// somebody else changed the field meanwhile. Undo must set back the first kind and leave the second.
import { isRecord } from "@toolrail/error-shape";
import type { Args, HttpTool } from "@toolrail/schema-core";
import { collectionNames } from "@toolrail/schema-core/http";
import type { Scope } from "../../types.ts";
import { bodyOf } from "../body.ts";
import { isEmpty, isSame, isStamp, namesObject } from "../objects.ts";
import { otherWrites } from "../others.ts";
import { addressOf, depthBeneath, plain } from "./address.ts";

/** The API keeps these in step with other fields, as it clears `closed_at` when an issue is reopened. */
export const DERIVED = /_(at|on|by)$|[a-z](At|On|By)$/;
/** How long before an update's end another write can have begun and still overlap it. */
const OVERLAP_MS = 2 * 60_000;

/** The object's fields: as the update gave them, as they were read before and after, and as its reply showed them. */
export type Views = Record<"sent" | "was" | "now" | "said", Args>;

/** The unsent fields that differ: those that the update changed, and those of which that cannot be told. */
export type UnsentFields = { own: string[]; doubtful: string[] };

export async function sortUnsentFields(scope: Scope, tool: HttpTool, args: Args, views: Views): Promise<UnsentFields> {
  const { sent, was, now, said } = views;
  const body = bodyOf(tool);
  const replaces = tool.binding.method === "PUT";
  const unsent = body.declared.filter((field) => !(field in sent) && !isStamp(field));
  const isCleared = (field: string) => !isEmpty(was[field]) && isEmpty(now[field]) && !DERIVED.test(field);
  const changed = unsent
    .filter((field) => (replaces ? !isSame(was[field], now[field]) : isCleared(field)))
    // The update's own reply still had the old value, so the change came after it.
    .filter((field) => !(field in said && isSame(said[field], was[field])));
  if (changed.length === 0) return { own: [], doubtful: [] };

  const others = await fieldsWrittenMeanwhile(scope, tool, args);
  const isSetBy = (field: string, value: unknown) =>
    isSame(value, now[field]) || (isEmpty(value) && isEmpty(now[field]));
  const isOthers = (field: string) =>
    others.some(
      ({ fields, part }) =>
        (field in fields && isSetBy(field, fields[field])) || collectionNames(field).includes(plain(part)),
    );
  const rest = changed.filter((field) => !isOthers(field));

  const isFreeText = (field: string) =>
    typeof was[field] === "string" && !body.viewOf(field).schemas.some((schema) => schema.enum);
  const spared = unsent.filter(
    (field) =>
      isFreeText(field) &&
      !isEmpty(was[field]) &&
      !changed.includes(field) &&
      !namesObject(field) &&
      !DERIVED.test(field),
  );
  // An API that clears what it is not sent clears all of it. One null alone is how a person clears a field.
  const isOneNull = rest.length === 1 && now[String(rest[0])] === null;
  const isClearing = rest.length > spared.length && !isOneNull;
  const isOwn = (replaces || isClearing) && !(others.length === 0 && skipsVersion(was, now));
  return isOwn ? { own: rest, doubtful: [] } : { own: [], doubtful: rest };
}

/** The other recent writes to the same object: the fields that each sent, or the part of it, such as `/labels`, that it went to. */
async function fieldsWrittenMeanwhile(scope: Scope, tool: HttpTool, args: Args) {
  const address = addressOf(tool, args);
  const writes: { fields: Args; part: string }[] = [];
  for await (const other of otherWrites(scope, { since: (await scope.stores.ledger.now()) - OVERLAP_MS })) {
    const written = addressOf(other.tool, other.args);
    const depth = address && depthBeneath(address, written);
    if (depth === undefined) continue;
    // The update itself is among them, and is the one that sent the same.
    if (other.tool.name === tool.name && isSame(other.args, args)) continue;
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
