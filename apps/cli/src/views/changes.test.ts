import { expect, test } from "vitest";
import { refreshedView } from "./changes.ts";

test("a held change is shown whole, with its invisible characters spelt out", () => {
  const long = "a".repeat(300);
  const changes = [{ field: "description", before: "Old", after: `${long}\u{e0041}\u001b` }];
  const held = [{ id: "change-1", namespace: "wiki", tool: "wiki_wipe", reasons: ["new_text"], changes }];
  const changed = [{ tool: "wiki_front", changes: [{ field: "effect", before: "read", after: "write" }] }];
  const wiki = {
    namespace: "wiki",
    tools: 2,
    added: [],
    removed: ["wiki_old"],
    changed,
    held,
    wrote: [],
    problems: [],
  };
  expect(refreshedView({ tools: 2, namespaces: [wiki] })).toEqual([
    "wiki: 2 tools, 0 new, 1 gone, 1 changed, 1 held",
    "  gone wiki_old",
    "  changed wiki_front",
    '    effect: "read" → "write"',
    "  held wiki_wipe: new text (change-1)",
    `    description: "Old" → "${long}\\u{e0041}\\u001b"`,
    "→ toolrail accept wiki",
  ]);
});
