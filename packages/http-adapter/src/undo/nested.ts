// Restores single values inside a field that is an object, such as one label in `metadata`, and leaves the rest of it.

import { isRecord, valueAt } from "@toolrail/error-shape";
import type { Args, HttpTool } from "@toolrail/schema-core";
import { isBookkeeping, isEmpty, isEqual, type NestedRestore } from "@toolrail/schema-core/undo";

const MERGE_PATCH = "application/merge-patch+json";

type Values = Record<"sent" | "was" | "now", unknown>;

/** Whether a tool can take a JSON merge patch, in which objects are merged, lists are replaced and null removes. */
function takesMergePatch({ binding: { body } }: HttpTool): boolean {
  return [body?.media_type, ...(body?.alternatives ?? [])].includes(MERGE_PATCH);
}

/** The argument that asks for a merge patch, if the tool has several formats. Another format may merge lists too. */
export function mergePatchArgs(tool: HttpTool): Args {
  const header = tool.binding.parameters.find((each) => each.in === "header" && /^content-type$/i.test(each.name));
  return header && takesMergePatch(tool) ? { [header.argument]: MERGE_PATCH } : {};
}

/** Plans the restoring of a field value by value. Returns undefined if the field must be restored whole. */
export function planNested(tool: HttpTool, field: string, values: Values): NestedRestore | undefined {
  const { sent, was, now } = values;
  if (!isRecord(sent) || ![was, now].every((value) => value == null || isRecord(value))) return undefined;
  if (takesMergePatch(tool))
    return { form: "patch", values: [...changedValues(values, true), ...droppedValues(tool, values)] };
  if (tool.binding.method !== "PUT" && keepsUnsent(values))
    return { form: "merge", values: changedValues(values, true) };
  return field === "metadata" && hasBookkeeping(now)
    ? { form: "replace", values: changedValues(values, false) }
    : undefined;
}

const hasBookkeeping = (metadata: unknown) => Object.keys(metadata ?? {}).some((key) => isBookkeeping([key]));

/** Whether the write kept a value that it did not send, which shows that the API merges objects. */
function keepsUnsent({ sent, was, now }: Values): boolean {
  if (!isRecord(sent) || !isRecord(was) || !isRecord(now)) return false;
  return Object.keys(was).some((key) =>
    key in sent
      ? keepsUnsent({ sent: sent[key], was: was[key], now: now[key] })
      : !isEmpty(was[key]) && isEqual(was[key], now[key]),
  );
}

/** The values that were lost because the write went as plain JSON, and the API replaced the object in place of merging. */
function droppedValues(tool: HttpTool, values: Values): NestedRestore["values"] {
  if (tool.binding.body?.media_type !== "application/json" || keepsUnsent(values)) return [];
  const isGone = (path: string[]) => valueAt(values.now, path) === undefined;
  const restored = changedValues(values, true).map(({ path }) => path);
  const isRestored = (path: string[]) => restored.some((each) => each.every((key, at) => key === path[at]));
  return changedValues(values, false).filter(({ path }) => isGone(path) && !isRestored(path));
}

/** The innermost values that differ. With `onlySent`, a value that the write did not send is somebody else's change. */
function changedValues({ sent, was, now }: Values, onlySent: boolean, path: string[] = []): NestedRestore["values"] {
  if (isEqual(was, now) || isBookkeeping(path)) return [];
  const isObject = [was, now].every((value) => value == null || isRecord(value)) && (!onlySent || isRecord(sent));
  if (!isObject) return [{ path, was }];
  const keys = Object.keys(onlySent ? (sent as Args) : { ...(was as Args), ...(now as Args) });
  // A key such as `$patch` is a directive, which may have changed anything beside it.
  if (onlySent && keys.some((key) => key.startsWith("$"))) return changedValues({ sent, was, now }, false, path);
  return keys.flatMap((key) => {
    const at = (value: unknown) => valueAt(value, [key]);
    return changedValues({ sent: at(sent), was: at(was), now: at(now) }, onlySent, [...path, key]);
  });
}

/** The value to send for a field that now reads as `current`. */
export function restoreNested({ form, values }: NestedRestore, current: unknown): unknown {
  const absent = form === "replace" ? undefined : null;
  return values.reduce((all, { path, was }) => withValue(all, path, was ?? absent), form === "patch" ? {} : current);
}

function withValue(object: unknown, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  const fields = { ...(object as Args), [key]: withValue(valueAt(object, [key]), rest, value) };
  return Object.fromEntries(Object.entries(fields).filter(([, each]) => each !== undefined));
}
