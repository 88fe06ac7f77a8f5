import type { Path } from "@toolrail/error-shape";
import { parse as parseLosslessly } from "lossless-json";
import { parseJson, passedLimit } from "../json.ts";
import { invalidFile } from "./problems.ts";
import { readText, withLineFeeds } from "./text.ts";

const LIMITS = { depth: 256, values: 10_000_000 };

/** A parsed JSON or YAML file. Numbers that a double would spoil, such as integers beyond 2^53, are strings in it. */
export type Document = {
  /** Its path or URL. */
  file: string;
  value: unknown;
  /** The line of the value at `path`, or of the nearest thing round it. Slow at first for JSON: for errors only. */
  lineOf(path: Path): Promise<number | undefined>;
};

/** Reads a JSON or YAML file. Throws `INVALID_FILE` with the line at fault. */
export async function readDocument(file: string): Promise<Document> {
  return parseDocument(readText(file), file);
}

/** Parses JSON or YAML text that came from `file`. Throws `INVALID_FILE` with the line at fault. */
export async function parseDocument(written: string, file: string): Promise<Document> {
  const text = withLineFeeds(written);
  const document = fromJson(text, file) ?? (await import("./yaml.ts")).fromYaml(text, file);
  const passed = passedLimit(document.value, LIMITS);
  if (passed === "depth") throw invalidFile({ file, message: `nests more than ${LIMITS.depth} levels deep` });
  if (passed) throw invalidFile({ file, message: "holds more than ten million values once its aliases are expanded" });
  return document;
}

// Finding a line means parsing again as YAML, which is too slow to be worth it for a large document.
const LARGEST_LOCATED = 2 ** 20;

function fromJson(text: string, file: string): Document | undefined {
  if (!/^\s*[[{]/.test(text)) return undefined;
  let located: Promise<Document | undefined> | undefined;
  const lineOf = async (path: Path) => {
    if (text.length > LARGEST_LOCATED) return undefined;
    located ??= import("./yaml.ts").then(({ fromYaml }) => fromYaml(text, file)).catch(() => undefined);
    return (await located)?.lineOf(path);
  };
  try {
    return { file, value: parseJson(text), lineOf };
  } catch {
    if (/\.json$/i.test(file)) throw invalidFile({ file, ...locateJsonFault(text) });
    return undefined;
  }
}

/** The native parser does not always say where, and its message can quote the file. */
function locateJsonFault(text: string): { line?: number; message: string } {
  try {
    parseLosslessly(text, null, { onDuplicateKey: () => undefined });
  } catch (error) {
    const [, cause, position] = /^(.*) at position (\d+)$/s.exec((error as Error).message) ?? [];
    if (cause)
      return { line: text.slice(0, Number(position)).split("\n").length, message: `is not valid JSON: ${cause}` };
  }
  return { message: `is not valid JSON, or nests more than ${LIMITS.depth} levels deep` };
}
