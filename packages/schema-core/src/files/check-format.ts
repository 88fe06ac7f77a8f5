import { nearest, type Path } from "@toolrail/error-shape";
import * as v from "valibot";
import type { Problem } from "../interfaces.ts";
import type { Document } from "./document.ts";
import { invalidFile } from "./problems.ts";

/** An error about the value at `path`, with its line. */
export async function problemAt(document: Document, path: Path, message: string): Promise<Problem> {
  const line = await document.lineOf(path);
  const subject = path.length > 0 ? path.join(".") : "the file";
  return { severity: "error", file: document.file, ...(line && { line }), message: `${subject} ${message}` };
}

/** Checks a document, or the `part` of it at a path, against one of our formats. Throws `INVALID_FILE` with the line. */
export async function checkFormat<Format extends v.GenericSchema>(
  format: Format,
  document: Document,
  part: { path: Path; value: unknown } = { path: [], value: document.value },
): Promise<v.InferOutput<Format>> {
  if (document.doubt) throw invalidFile({ file: document.file, ...document.doubt });
  const result = v.safeParse(format, part.value, { message: defaultMessage });
  if (result.success) return result.output;
  // A misspelt key is also a missing one; its spelling is the better clue.
  const issue = result.issues.find(isUnknownKey) ?? result.issues[0];
  const path = [...part.path, ...(issue.path ?? []).map(({ key }) => key as string | number)];
  throw invalidFile(await problemAt(document, path, explain(issue)));
}

const isUnknownKey = (issue: v.BaseIssue<unknown>) => issue.type === "strict_object" && issue.expected === "never";

// Valibot's own messages quote the value, which may be a secret put in the wrong place.
function defaultMessage(issue: v.BaseIssue<unknown>): string {
  if (isUnknownKey(issue)) return "is not a known key";
  const expected = issue.expected?.replace(/[()"]/g, "").replaceAll(" | ", " or ").replace("Array", "list");
  if (!expected) return `must be a valid ${issue.type}`;
  const article = issue.kind === "schema" && issue.type !== "variant" ? "a " : "";
  return `must be ${article}${expected}${issue.input === null ? ", but is empty" : ""}`;
}

function explain(issue: v.BaseIssue<unknown>): string {
  if (!isUnknownKey(issue)) return issue.input === undefined ? "is required" : issue.message;
  const meant = nearest(String(issue.input), issue.message.split("; use ")[1]?.split(", ") ?? []);
  return meant ? `is not a known key; did you mean ${meant}?` : issue.message;
}
