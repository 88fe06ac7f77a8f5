import { failure } from "@toolrail/error-shape";
import { type Library, type Passage, PROMPT_SLOT, type Prompt } from "@toolrail/schema-core/catalog";
import { MAX_QUERY_LENGTH } from "./browse.ts";
import type { RequestContext } from "./pipeline/types.ts";
import { cutToSize } from "./present/cut.ts";
import type { Result } from "./types.ts";

export const MAX_PASSAGES = 20;

/** A caller with a selection sees that set of tools, and nothing else of the catalog. */
const visibleLibrary = ({ library, selection }: RequestContext): Library | undefined =>
  selection === undefined ? library : undefined;

const notFound = (kind: "document" | "prompt", name: string) =>
  failure("INVALID_ARGUMENT", `There is no ${kind} ${name.slice(0, 200)}`, `Use a name from the list of ${kind}s.`);

export async function searchDocs(
  context: RequestContext,
  { query, limit = 5 }: { query: string; limit?: number },
): Promise<Result<Passage[]>> {
  const library = visibleLibrary(context);
  const { passages = [], errors = [] } =
    (await library?.search(query.slice(0, MAX_QUERY_LENGTH), Math.min(limit, MAX_PASSAGES))) ?? {};
  const warnings = [...errors];
  if (passages.length === 0) {
    const hasDocuments = (await library?.documents())?.length;
    warnings.push(
      hasDocuments
        ? "Nothing matched. Try the words that the text itself would use."
        : "The catalog has no Markdown files.",
    );
  }
  return cutToSize(context, { ok: true, data: passages, ...(warnings.length > 0 && { warnings }) });
}

export async function documents(context: RequestContext): Promise<Result<string[]>> {
  return { ok: true, data: (await visibleLibrary(context)?.documents()) ?? [] };
}

export async function readDocument(context: RequestContext, name: string): Promise<Result<string>> {
  const data = await visibleLibrary(context)?.read(name);
  if (data !== undefined) return { ok: true, data };
  return notFound("document", name);
}

export async function prompts(context: RequestContext): Promise<Result<Prompt[]>> {
  return { ok: true, data: (await visibleLibrary(context)?.prompts()) ?? [] };
}

/** A prompt's text with its arguments filled in. An argument's own `{{...}}` stays text. */
export async function fillPrompt(
  context: RequestContext,
  { name, args = {} }: { name: string; args?: Record<string, string> },
): Promise<Result<string>> {
  const prompt = (await visibleLibrary(context)?.prompts())?.find((each) => each.name === name);
  if (!prompt) return notFound("prompt", name);
  const given = new Map(Object.entries(args));
  const missing = prompt.arguments.find((argument) => argument.required && !given.get(argument.name));
  if (missing)
    return failure("INVALID_ARGUMENT", `${missing.name} is required`, "Ask again with it.", { path: missing.name });
  return { ok: true, data: prompt.text.replace(PROMPT_SLOT, (_, slot: string) => given.get(slot) ?? "") };
}
