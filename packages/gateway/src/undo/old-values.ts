import { viewSchema } from "@toolrail/error-shape";
import type { Args, Tool } from "@toolrail/schema-core";
import { shorten } from "@toolrail/schema-core/calls";
import type { UndoPlan } from "@toolrail/schema-core/undo";
import type { RequestContext } from "../pipeline/types.ts";

/** The old values of the fields that an update with no inverse changed, so that its caller can set them back by other means. */
export async function loadOldValues(context: RequestContext, tool: Tool, write_id: string): Promise<unknown> {
  if (!tool.undo?.some(({ kind }) => kind === "update")) return undefined;
  // The write has happened, so a failure here must not look like its own.
  const record = await context.stores.ledger.get(write_id).catch(() => undefined);
  const { watched = [] } = (record?.inverse?.input ?? {}) as UndoPlan;
  // A field that the tool does not offer may be hidden from this caller on purpose.
  const input = viewSchema(tool.input);
  const offered = [...input.keys(), ...input.child("body").keys()];
  const fields: Args = Object.fromEntries(
    watched
      .map(({ path, was }) => [String(path.at(-1)), was ?? null] as const)
      .filter(([field]) => offered.includes(field)),
  );
  if (Object.keys(fields).length === 0) return undefined;
  return shorten(context.secrets.mask(fields, { tool: tool.name, side: "input" }));
}
