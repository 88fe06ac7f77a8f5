import { failure } from "@toolrail/error-shape";
import { type Library, type Passage, PROMPT_SLOT, type Prompt } from "@toolrail/schema-core/catalog";
import { MAX_QUERY_LENGTH } from "./browse.ts";
import { firstPart } from "./continue.ts";
import type { Result, Scope } from "./types.ts";

export const MAX_PASSAGES = 20;

/** A caller with a selection sees that set of tools, and nothing else of the catalog. */
const libraryOf = ({ library, selection }: Scope): Library | undefined =>
  selection === undefined ? library : undefined;

export async function searchDocs(
  scope: Scope,
  { query, limit = 5 }: { query: string; limit?: number },
): Promise<Result<Passage[]>> {
  const library = libraryOf(scope);
  const { passages = [], faults = [] } =
    (await library?.search(query.slice(0, MAX_QUERY_LENGTH), Math.min(limit, MAX_PASSAGES))) ?? {};
  const warnings = [...faults];
  if (passages.length === 0) {
    const hasDocuments = (await library?.documents())?.length;
    warnings.push(
      hasDocuments
        ? "Nothing matched. Try the words that the text itself would use."
        : "The catalog has no Markdown files.",
    );
  }
  return firstPart(scope, { ok: true, data: passages, ...(warnings.length > 0 && { warnings }) });
}

export async function documents(scope: Scope): Promise<Result<string[]>> {
  return { ok: true, data: (await libraryOf(scope)?.documents()) ?? [] };
}

export async function readDocument(scope: Scope, name: string): Promise<Result<string>> {
  const data = await libraryOf(scope)?.read(name);
  if (data !== undefined) return { ok: true, data };
  return failure(
    "INVALID_ARGUMENT",
    `There is no document ${name.slice(0, 200)}`,
    "Use a name from the list of documents.",
  );
}

export async function prompts(scope: Scope): Promise<Result<Prompt[]>> {
  return { ok: true, data: (await libraryOf(scope)?.prompts()) ?? [] };
}

/** A prompt's text with its arguments put in, once: an argument's own `{{...}}` stays text. */
export async function fillPrompt(
  scope: Scope,
  { name, args = {} }: { name: string; args?: Record<string, string> },
): Promise<Result<string>> {
  const prompt = (await libraryOf(scope)?.prompts())?.find((each) => each.name === name);
  if (!prompt)
    return failure(
      "INVALID_ARGUMENT",
      `There is no prompt ${name.slice(0, 200)}`,
      "Use a name from the list of prompts.",
    );
  const given = new Map(Object.entries(args));
  const missing = prompt.arguments.find((argument) => argument.required && !given.get(argument.name));
  if (missing)
    return failure("INVALID_ARGUMENT", `${missing.name} is required`, "Ask again with it.", { path: missing.name });
  return { ok: true, data: prompt.text.replace(PROMPT_SLOT, (_, slot: string) => given.get(slot) ?? "") };
}
