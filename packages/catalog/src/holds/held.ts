import { createHash } from "node:crypto";
import { failure } from "@toolrail/error-shape";
import { type Result, requireNamespace } from "@toolrail/gateway";
import type { CatalogContext } from "../context.ts";
import type { Difference } from "../differences.ts";
import { findStoredCopy } from "../stored-copy.ts";
import { HELD_WARNING, heldAdvice, readAccepted, recordAccepted } from "./accepted.ts";
import { type Accepted, type HoldReason, holdBack, sourceId, toVersion, type Version } from "./rules.ts";

/** A change to a tool that waits for a person. Until then the tool is as it was, or is not offered if it is new. */
export type HeldChange = {
  /** Names exactly these changes. If the source changes the tool again, the id changes too. */
  id: string;
  namespace: string;
  /** As its source names it, before any `rename`. */
  tool: string;
  reasons: HoldReason[];
  /** Each value is its source's own text, which nobody has checked. */
  changes: Difference[];
};

type Waiting = { change: HeldChange; copy: string; entry: [string, Version] };

/** The changes that wait in a namespace, or in every one. */
export async function held(context: CatalogContext, namespace?: string): Promise<Result<HeldChange[]>> {
  return { ok: true, data: (await findWaiting(context, namespace)).map(({ change }) => change) };
}

/** Lets changes take effect. If one of `ids` is not waiting, none does. */
export async function accept(context: CatalogContext, ids: readonly string[]): Promise<Result<HeldChange[]>> {
  const waiting = new Map((await findWaiting(context)).map((each) => [each.change.id, each]));
  const unknown = ids.find((id) => !waiting.has(id));
  if (unknown !== undefined) {
    const message = `No change is waiting under ${unknown}. It may have been accepted, or replaced by a later one`;
    return failure("UNKNOWN_CHANGE", message, "See what is waiting with toolrail accept.");
  }
  const chosen = [...new Set(ids)].flatMap((id) => waiting.get(id) ?? []);
  const byCopy = new Map<string, Accepted>();
  for (const { copy, entry } of chosen) byCopy.set(copy, (byCopy.get(copy) ?? new Map()).set(...entry));
  for (const [copy, entries] of byCopy) await recordAccepted(copy, entries);
  return { ok: true, data: chosen.map(({ change }) => change) };
}

async function findWaiting(context: CatalogContext, only?: string): Promise<Waiting[]> {
  const namespaces =
    only === undefined ? await context.index.namespaces() : [await requireNamespace(context.index, only)];
  // The index already knows where something is held, and finding out what takes reading that namespace's files.
  const warnings = (await context.index.problems()).filter(({ message }) => message.startsWith(HELD_WARNING));
  const all: Waiting[][] = [];
  for (const { name, file } of namespaces)
    if (warnings.some(({ message }) => message.endsWith(heldAdvice(name))))
      all.push(await findWaitingIn(context, file));
  return all.flat();
}

/** What is held back of a catalog file's tools. */
export async function findWaitingIn(context: CatalogContext, file: string): Promise<Waiting[]> {
  const stored = await findStoredCopy(context, file);
  const accepted = stored && (await readAccepted(stored.path));
  if (!stored || !accepted?.size) return [];
  return holdBack((await stored.tools()) ?? [], accepted).held.map(({ offered, reasons, changes }) => {
    const { name: tool, namespace } = offered;
    const version = toVersion(offered, stored.adapter.live !== undefined);
    const digest = createHash("sha256").update(JSON.stringify([tool, version, changes]));
    const id = `change-${digest.digest("hex").slice(0, 20)}`;
    return {
      change: { id, namespace, tool, reasons, changes },
      copy: stored.path,
      entry: [sourceId(offered), version],
    };
  });
}
