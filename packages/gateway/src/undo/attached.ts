// POST /teams/{id}/users may answer 201 with a user that it only put on the team. Deleting that user is no undo.
import { type Args, isHttp, type Tool } from "@toolrail/schema-core";
import { pathArguments } from "@toolrail/schema-core/http";
import { objectIn } from "./objects.ts";

const ID = /^_?(id|uuid|guid|gid|sid)$/i;
const CREATED = /^_?created(_?(at|on))?$/i;
/** Allows for the two machines' clocks. */
const NEW_FOR_MS = 10 * 60_000;

/** Whether the object that a write gave back shows signs of having been there before it. */
export function mayHaveExisted(tool: Tool, args: Args, data: unknown): boolean {
  const parents = isHttp(tool) ? pathArguments(tool.binding) : [];
  const given = Object.entries(args).flatMap(([name, value]) => (parents.includes(name) ? [] : scalarsIn(value)));
  return Object.entries(objectIn(data).object).some(
    ([field, value]) =>
      (ID.test(field) && given.includes(String(value))) ||
      (CREATED.test(field) && timeOf(value) < Date.now() - NEW_FOR_MS),
  );
}

function scalarsIn(value: unknown): string[] {
  return typeof value === "object" ? Object.values(value ?? {}).flatMap(scalarsIn) : [String(value)];
}

/** NaN for a time with no zone, which could be many hours out. */
function timeOf(value: unknown): number {
  if (typeof value === "number") return value < 1e11 ? value * 1000 : value;
  return /:\d\d(\.\d+)? ?(Z|GMT|UTC|[+-]\d\d:?\d\d)$/.test(String(value)) ? Date.parse(String(value)) : Number.NaN;
}
