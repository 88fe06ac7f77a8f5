import * as v from "valibot";
import { checkFormat } from "../files/check-format.ts";
import type { Document } from "../files/document.ts";
import { mapping, strictMapping } from "../files/fields.ts";
import { toProblem } from "../files/problems.ts";
import type { Problem } from "../interfaces.ts";
import { PROMPT_SLOT, type Prompt } from "../library.ts";
import { nameTools } from "../names.ts";

const argument = v.nullish(
  strictMapping({ description: v.optional(v.string()), required: v.optional(v.boolean(), true) }),
  {},
);

const format = v.pipe(
  strictMapping({
    description: v.optional(v.string()),
    arguments: v.nullish(mapping(argument), {}),
    text: v.pipe(v.string(), v.nonEmpty("must not be empty")),
  }),
  v.check(
    (prompt) => [...prompt.text.matchAll(PROMPT_SLOT)].every(([, name = ""]) => Object.hasOwn(prompt.arguments, name)),
    "has a {{name}} in its text that is not in arguments",
  ),
);

/** A schema file's `prompts`. A bad prompt is reported, and the rest load. */
export async function readPrompts(document: Document, namespace: string, entries: Record<string, unknown>) {
  const prompts: Prompt[] = [];
  const problems: Problem[] = [];
  const ids = Object.keys(entries);
  const names = nameTools(namespace, ids);
  for (const [index, id] of ids.entries()) {
    try {
      const entry = await checkFormat(format, document, { path: ["prompts", id], value: entries[id] });
      const listed = Object.entries(entry.arguments).map(([name, each]) => ({ name, ...each }));
      prompts.push({ ...entry, name: names[index] ?? id, arguments: listed });
    } catch (error) {
      problems.push(toProblem(error, document.file));
    }
  }
  return { prompts, problems };
}
