import type { Difference, HeldChange, Refreshed } from "@toolrail/home";
import { clean, paint, plural, type View } from "@toolrail/terminal";
import { fileLine, firstOf, problemLine } from "./catalog.ts";

const MAX_VALUE_LENGTH = 120;
const REASONS = { lowered_effect: "a lower effect", new_text: "new text", new_tool: "a new tool" };

/**
 * Formats a value in full. Invisible characters are escaped, because a model reads them although a terminal does not
 * draw them.
 */
function fullText(value: unknown): string {
  if (value === undefined) return "(none)";
  const invisible = /[\p{C}\p{Default_Ignorable_Code_Point}]/gu;
  return clean(JSON.stringify(value).replace(invisible, (found) => `\\u{${found.codePointAt(0)?.toString(16)}}`));
}

function shortText(value: unknown): string {
  const text = fullText(value);
  return text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}…` : text;
}

const differenceLine =
  (show: (value: unknown) => string) =>
  ({ field, before, after }: Difference) =>
    `    ${fullText(field).slice(1, -1)}: ${show(before)} → ${show(after)}`;

/** Held changes are never shortened, since a person accepts what they have read. */
export const heldLines = (held: HeldChange[]): string[] =>
  held.flatMap(({ id, tool, reasons, changes }) => [
    paint("yellow", `  held ${tool}: ${reasons.map((reason) => REASONS[reason]).join(" and ")} (${id})`),
    ...changes.map(differenceLine(fullText)),
  ]);

export const refreshedView: View<Refreshed> = ({ namespaces }) =>
  namespaces.length === 0 ? ["There is nothing to refresh."] : namespaces.flatMap(namespaceLines);

refreshedView.ofError = ({ code, message, refreshed }) => {
  const others = (refreshed as Refreshed["namespaces"] | undefined)?.flatMap(namespaceLines);
  return others?.length ? [...others, paint("red", `${code}: ${message}`)] : undefined;
};

function namespaceLines(refreshed: Refreshed["namespaces"][number]): string[] {
  const { namespace, tools, added, removed, changed, held, wrote, problems } = refreshed;
  const counts = `${added.length} new, ${removed.length} gone, ${changed.length} changed, ${held.length} held`;
  return [
    `${paint("bold", namespace)}: ${plural(tools, "tool")}, ${counts}`,
    ...wrote.map(fileLine("wrote")),
    ...(added.length > 0 ? [`  new ${firstOf(added).join(", ")}`] : []),
    ...(removed.length > 0 ? [`  gone ${firstOf(removed).join(", ")}`] : []),
    ...changed.flatMap(({ tool, changes, more }) => [
      `  changed ${tool}`,
      ...changes.map(differenceLine(shortText)),
      ...(more ? [`    ${more} more`] : []),
    ]),
    ...heldLines(held),
    ...problems.map(problemLine),
    ...(held.length > 0 ? [paint("cyan", `→ toolrail accept ${namespace}`)] : []),
  ];
}

/** The changes that `accept` accepted, and the requested ones that are still held. */
export type Reviewed = { accepted: HeldChange[]; held: HeldChange[] };

export const reviewedView: View<Reviewed> = ({ accepted, held }) => {
  if (accepted.length > 0)
    return [paint("green", `Accepted the changes to ${accepted.map(({ tool }) => tool).join(", ")}.`)];
  if (held.length === 0) return ["No change is waiting."];
  return [...heldLines(held), paint("cyan", "→ toolrail accept ID..., or toolrail accept NAMESPACE --yes")];
};
