import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { gfmTable } from "micromark-extension-gfm-table";
import { type ComponentChildren, h } from "preact";
import { useMemo } from "preact/hooks";

/** Longer text is shown as it is, because some Markdown takes quadratic time to parse. */
const MAX_LENGTH = 20_000;
const MAX_DEPTH = 30;

const TAGS: Partial<Record<Nodes["type"], string>> = {
  paragraph: "p",
  heading: "h4",
  emphasis: "em",
  strong: "strong",
  blockquote: "blockquote",
  listItem: "li",
  inlineCode: "code",
  code: "pre",
  break: "br",
  thematicBreak: "hr",
  table: "table",
  tableRow: "tr",
  tableCell: "td",
};

/** Untrusted Markdown. HTML in it stays text, images are not loaded, and only web addresses become links. */
export function Markdown({ text, isInline }: { text: string; isInline?: boolean }) {
  const content = useMemo(() => {
    if (text.length > MAX_LENGTH) return <pre>{text}</pre>;
    const tree = fromMarkdown(text, { extensions: [gfmTable()], mdastExtensions: [gfmTableFromMarkdown()] });
    return toElements(tree, Boolean(isInline), 0);
  }, [text, isInline]);
  return isInline ? <span>{content}</span> : <div class="markdown">{content}</div>;
}

/** Inline text has no blocks and no links, so that it can stand inside a link. */
function toElements(node: Nodes, isInline: boolean, depth: number): ComponentChildren {
  if (depth > MAX_DEPTH) return "…";
  if (node.type === "definition") return <p>{`${node.label}: ${node.url}`}</p>;
  const children = "children" in node ? node.children.map((child) => toElements(child, isInline, depth + 1)) : [];
  const content = "value" in node ? node.value : "alt" in node ? node.alt : children;
  const tag = node.type === "list" ? (node.ordered ? "ol" : "ul") : TAGS[node.type];
  if (isInline && tag && !["em", "strong", "code"].includes(tag)) return [content, " "];
  if (!isInline && "url" in node && /^https?:\/\//i.test(node.url))
    return h("a", { href: node.url, title: node.url, target: "_blank", rel: "noreferrer" }, content);
  return tag ? h(tag, "start" in node ? { start: node.start } : null, content) : content;
}
