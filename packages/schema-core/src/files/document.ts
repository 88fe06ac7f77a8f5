import type { Path } from "@toolrail/error-shape";
import type { Document } from "./document-type.ts";
import { checkDensity, checkExpandedSize } from "./limits.ts";
import { invalidFile } from "./problems.ts";
import { readText, withLineFeeds } from "./text.ts";
import { describeJsonError, parseWrittenJson, repeatedKey, withoutComments } from "./written-json.ts";

export type { Document };

/**
 * Reads a JSON or YAML file. Throws `INVALID_FILE` with the line of the error.
 *
 * @example
 * const { value } = await readDocument("shop.yaml");
 */
export async function readDocument(file: string): Promise<Document> {
  return parseDocument(readText(file), file);
}

/** Parses JSON or YAML text that came from `file`. Throws `INVALID_FILE` with the line of the error. */
export async function parseDocument(written: string, file: string): Promise<Document> {
  const text = withLineFeeds(written);
  return fromJson(text, file) ?? (await import("./yaml.ts")).fromYaml(text, file);
}

// Finding a line means parsing again as YAML, which is not worth it for a large document that a program wrote.
const MAX_LOCATED_LENGTH = 2 ** 20;
// The same goes for a repeated key, which is looked for in every file that is small enough to have been typed.
const MAX_TYPED_LENGTH = 2 ** 16;

function fromJson(text: string, file: string): Document | undefined {
  if (!/^\s*([[{]|\/[/*])/.test(text)) return undefined;
  checkDensity(text, file, ",[{", 10);
  let located: Promise<(path: Path) => number | undefined> | undefined;
  const lineOf = async (path: Path) => {
    if (text.length > MAX_LOCATED_LENGTH) return undefined;
    located ??= import("./yaml.ts").then(({ lineFinder }) => lineFinder(withoutComments(text)));
    return (await located)(path);
  };
  let value: unknown;
  try {
    value = parseWrittenJson(text);
  } catch {
    if (/\.json$/i.test(file)) throw invalidFile({ file, ...describeJsonError(text) });
    return undefined;
  }
  checkExpandedSize(value, file);
  const doubt = text.length <= MAX_TYPED_LENGTH && repeatedKey(text);
  return { file, value, lineOf, ...(doubt && { doubt }) };
}
