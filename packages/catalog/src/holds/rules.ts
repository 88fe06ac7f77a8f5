import { type Effect, isHttp, type Tool } from "@toolrail/schema-core";
import { type Difference, differences } from "../differences.ts";

export const EFFECTS: Effect[] = ["read", "write", "destructive"];

/** The parts of a tool that its source writes and a model reads. */
export type Text = Pick<Tool, "description" | "details" | "input" | "output">;

/** A tool as a person last accepted it. Only a live source's tool has `text`, and only an HTTP one a `route`. */
export type Version = { effect: Effect; route?: string; text?: Text };

/**
 * The accepted version of each tool that its source has changed or dropped since `add`, by its name within the
 * namespace. `null` is for a tool of which no version has been accepted.
 */
export type Accepted = Map<string, Version | null>;

/** Why a change waits for a person. */
export type HoldReason = "lowered_effect" | "new_text" | "new_tool";

/** What is held back of one tool. `offered` is the tool as its source now gives it. */
export type Hold = { offered: Tool; reasons: HoldReason[]; changes: Difference[] };

export const sourceId = ({ name, namespace, renamed_from = name }: Tool) => renamed_from.slice(namespace.length + 1);

const isLower = (effect: Effect, than: Effect) => EFFECTS.indexOf(effect) < EFFECTS.indexOf(than);

const toText = ({ description, details, input, output }: Tool): Text => ({ description, details, input, output });

export function toVersion(tool: Tool, isLive: boolean): Version {
  const { effect } = tool;
  if (isLive) return { effect, text: toText(tool) };
  return isHttp(tool)
    ? { effect, route: `${tool.binding.method} ${tool.binding.path.replace(/{.*?}/g, "{}")}` }
    : { effect };
}

/** A source's tools as they may be used, and what is held back of them. */
export function holdBack(offered: Tool[], accepted: Accepted): { tools: Tool[]; held: Hold[] } {
  const held: Hold[] = [];
  const tools = offered.flatMap((tool): Tool[] => {
    const version = accepted.get(sourceId(tool));
    if (version === undefined) return [tool];
    const hold = findHold(tool, version);
    if (!hold) return [tool];
    held.push(hold);
    if (!version) return [];
    // `effect_reason` is dropped, because it explains the lower effect and would let a schema file's entry lower this one too.
    const effect = hold.reasons.includes("lowered_effect") && { effect: version.effect, effect_reason: undefined };
    const text = hold.reasons.includes("new_text") && { details: undefined, output: undefined, ...version.text };
    return [{ ...tool, ...effect, ...text }];
  });
  return { tools, held };
}

function findHold(offered: Tool, version: Version | null): Hold | undefined {
  const [effect, text] = [offered.effect, toText(offered)];
  if (!version) return { offered, reasons: ["new_tool"], changes: differences({}, { effect, ...text }) };
  const reworded = version.text ? differences(version.text, text) : [];
  const hold: Hold = { offered, reasons: [], changes: [] };
  if (isLower(effect, version.effect)) {
    hold.reasons.push("lowered_effect");
    hold.changes.push({ field: "effect", before: version.effect, after: effect });
  }
  if (reworded.some(addsText)) {
    hold.reasons.push("new_text");
    hold.changes = hold.changes.concat(reworded);
  }
  return hold.reasons.length > 0 ? hold : undefined;
}

/** Whether a difference adds text, which can be anywhere in a schema. Only a removal, or a changed number or boolean, adds none. */
function addsText({ before, after }: Difference): boolean {
  if (after === undefined) return false;
  if (Array.isArray(before) && Array.isArray(after)) {
    const known = new Set(before.map((item) => JSON.stringify(item)));
    return after.some((item) => !known.has(JSON.stringify(item)));
  }
  return before === undefined || !["number", "boolean"].includes(typeof after);
}

/**
 * A source's tools going from `before` to `after`. `curated` are the former as their schema file gives them: an
 * operation that comes back under another name escapes the effect that the file set for it.
 */
export type SourceChange = { before: Tool[]; after: Tool[]; curated?: Tool[]; isLive: boolean };

/** The versions to record before a change takes effect. */
export function versionsToKeep({ before, after, curated = [], isLive }: SourceChange, accepted: Accepted): Accepted {
  const versionOf = (tool: Tool) => toVersion(tool, isLive);
  const inUse = new Map(holdBack(before, accepted).tools.map((tool) => [sourceId(tool), versionOf(tool)]));
  const fresh = new Set(after.map(sourceId));
  // A tool that is dropped is remembered, or it could come back changed and be taken for a new one.
  const kept: Accepted = new Map([...inUse].filter(([id]) => !fresh.has(id)));
  const byRoute = highestEffects([...accepted.values(), ...inUse.values(), ...curated.map(versionOf)]);
  const known: Accepted = new Map([...accepted, ...inUse]);

  for (const tool of after) {
    const id = sourceId(tool);
    const now = versionOf(tool);
    const [last, atRoute] = [known.get(id), now.route && byRoute.get(now.route)];
    if (!last && now.text) kept.set(id, null);
    else if (
      atRoute &&
      last?.route !== now.route &&
      isLower(now.effect, atRoute) &&
      isLower(last?.effect ?? "read", atRoute)
    )
      kept.set(id, { ...now, effect: atRoute });
    // An entry from an earlier change is brought up to date, since what has taken effect since counts as accepted.
    else if (last && (accepted.has(id) || findHold(tool, last))) kept.set(id, last);
  }
  return kept;
}

function highestEffects(versions: (Version | null)[]): Map<string, Effect> {
  const highest = new Map<string, Effect>();
  for (const version of versions) {
    if (version?.route && isLower(highest.get(version.route) ?? "read", version.effect))
      highest.set(version.route, version.effect);
  }
  return highest;
}
