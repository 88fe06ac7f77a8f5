import { isRecord } from "@toolrail/error-shape";
import type { BatchRequest } from "@toolrail/gateway";
import { parseDocument, readDocument } from "@toolrail/schema-core";
import {
  decodeText,
  formatProblem,
  invalidFile,
  MAX_DOCUMENT_BYTES,
  parseArguments,
  readText,
} from "@toolrail/schema-core/files";
import { usageError } from "@toolrail/terminal";

const STDIN = "standard input";

/** All of standard input, as text. */
export async function readInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size > MAX_DOCUMENT_BYTES)
      throw invalidFile({ file: STDIN, message: `is larger than ${MAX_DOCUMENT_BYTES / 2 ** 20} MB` });
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks), STDIN);
}

/** Reads a batch, or a bare list of operations, from a file or `-`. The gateway validates the contents. */
export async function readBatch(source: string): Promise<{ batch: BatchRequest; warnings: string[] }> {
  const {
    file,
    value,
    doubt,
    warnings: problems = [],
  } = await (source === "-" ? parseDocument(await readInput(), STDIN) : readDocument(source));
  if (doubt) throw invalidFile({ file, ...doubt });
  const warnings = problems.map(formatProblem);
  if (Array.isArray(value)) return { batch: { ops: value }, warnings };
  if (isRecord(value)) return { batch: value as BatchRequest, warnings };
  throw invalidFile({
    file,
    message: `${value == null ? "is empty" : "is not a batch"}; write ops: [{ tool: NAME, args: {} }]`,
  });
}

/** Reads a script from a file or `-`. */
export async function readScript(source: string): Promise<string> {
  const code = source === "-" ? await readInput() : readText(source);
  if (!code.trim()) throw invalidFile({ file: source === "-" ? STDIN : source, message: "is empty" });
  // The sandbox counts lines by line feeds, and a first line for the shell is not JavaScript inside a function.
  return code.replace(/\r\n?/g, "\n").replace(/^#!.*/, "");
}

/** Common mistakes in JSON typed at a shell, each with its advice. */
const COMMON_MISTAKES: [pattern: RegExp, nextStep: string][] = [
  [/^\s*$/, "Nothing was given. Leave the arguments out, or give {}."],
  [
    /^\s*'|^\s*\{\s*[\w$-]+\s*:/,
    `Names need double quotes, as in '{"id": "1"}'. If your shell strips them, give - and pipe the JSON in.`,
  ],
  [/^@|\.json$/i, "To read a file, give - and add < FILE."],
];

/** A call's arguments, from the command line or `-`. */
export async function readArguments(given = "{}"): Promise<unknown> {
  const text = given === "-" ? await readInput() : given.replace(/^\uFEFF/, "");
  try {
    return parseArguments(text);
  } catch (error) {
    throw usageError(
      `The arguments are not valid JSON: ${(error as Error).message}`,
      COMMON_MISTAKES.find(([pattern]) => pattern.test(text))?.[1] ?? `Quote one JSON object, as in '{"id": "1"}'.`,
    );
  }
}
