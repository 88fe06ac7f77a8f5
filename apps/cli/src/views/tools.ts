import { viewSchema } from "@toolrail/error-shape";
import type { Description, Hit, Listed } from "@toolrail/gateway";
import type { Passage } from "@toolrail/schema-core/catalog";
import { clean, columns, paint, type View } from "@toolrail/terminal";
import { gradeOf } from "./grades.ts";

const EFFECT_COLOURS = { read: "green", write: "yellow", destructive: "red" } as const;

const effectOf = ({ effect }: Listed) => paint(EFFECT_COLOURS[effect], effect);
const trustOf = (tool: Listed) => gradeOf(tool) + (tool.stale ? paint("dim", " (stale)") : "");
const heading = (tool: Listed) => [
  `${paint("bold", tool.name)}  ${effectOf(tool)}  ${trustOf(tool)}`,
  `  ${clean(tool.description)}`,
];

/** A command that can be pasted into a POSIX shell, whatever the document put in its example. */
const commandFor = ({ name, example }: Pick<Hit, "name" | "example">) =>
  paint("cyan", `  toolrail call ${name} '${JSON.stringify(example).replaceAll("'", "'\\''")}'`);

export const hitsView: View<Hit[]> = (hits) =>
  hits.flatMap((hit, index) => {
    const typed = (label: string, types: Record<string, string>) => {
      const text = Object.entries(types).map(([name, type]) => `${name}: ${type}`);
      return text.length > 0 ? [`  ${paint("dim", label)} ${clean(text.join(", "))}`] : [];
    };
    const needs = Object.entries(hit.needs ?? {}).map(([name, suppliers]) => [name, suppliers.join(" or ")]);
    const gap = index > 0 ? [""] : [];
    return [
      ...gap,
      ...heading(hit),
      ...typed("required", hit.required),
      ...typed("optional", hit.optional),
      ...typed("needs", Object.fromEntries(needs)),
      commandFor(hit),
    ];
  });

export const listView: View<Listed[]> = (tools) =>
  columns(tools.map((tool) => [paint("bold", tool.name), effectOf(tool), trustOf(tool), clean(tool.description)]));

export const descriptionView: View<Description> = (tool) => {
  const view = viewSchema(tool);
  const rows = view
    .keys()
    .map((name) => [
      `  ${paint("bold", name)}`,
      tool.required?.includes(name) ? "required" : "",
      clean(view.child(name).label()),
      paint("dim", tool.properties[name]?.description?.split("\n")[0]?.slice(0, 100) ?? ""),
    ]);
  return [
    ...heading(tool),
    ...(tool.details ? [paint("dim", tool.details.replace(/^/gm, "  "))] : []),
    "",
    ...columns(rows),
    "",
    commandFor(tool),
    paint("dim", "  --json shows the whole schema."),
  ];
};

export const passagesView: View<Passage[]> = (passages) =>
  passages.flatMap(({ file, lines, heading, score, text }) => [
    `${paint("bold", `${file}:${lines.join("-")}`)}  ${paint("dim", `${heading}  ${score}`)}`,
    clean(text).replace(/^/gm, "  "),
    "",
  ]);
