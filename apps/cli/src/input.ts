import { isRecord } from "@toolrail/error-shape";
import type { BatchRequest } from "@toolrail/gateway";
import {
  decodeText,
  invalidFile,
  MOST_DOCUMENT_BYTES,
  parseArguments,
  parseDocument,
  readDocument,
} from "@toolrail/schema-core";
import { usageError } from "@toolrail/terminal";

const STDIN = "standard input";

/** All of standard input, as text. */
export async function readInput(): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size > MOST_DOCUMENT_BYTES)
      throw invalidFile({ file: STDIN, message: `is larger than ${MOST_DOCUMENT_BYTES / 2 ** 20} MB` });
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks), STDIN);
}

/** A batch, or just its list of operations, from a file or `-`. The gateway checks the rest. */
export async function readBatch(source: string): Promise<BatchRequest> {
  const { file, value } = await (source === "-" ? parseDocument(await readInput(), STDIN) : readDocument(source));
  if (Array.isArray(value)) return { ops: value };
  if (isRecord(value)) return value as BatchRequest;
  throw invalidFile({
    file,
    message: `${value == null ? "is empty" : "is not a batch"}; write ops: [{ tool: NAME, args: {} }]`,
  });
}

/** What shells and editors do to JSON on its way here, likeliest first. */
const MISHAPS: [sign: RegExp, nextStep: string][] = [
  [/^\s*$/, "Nothing was given. Leave the arguments out, or give {}."],
  [/^\s*```/, "Leave out the ``` lines round it."],
  [/^\s*[“”‘’]|[{,:]\s*[“”‘’]/, "It has curly quotes; use straight ones."],
  [
    /^\s*'|^\s*\{\s*[\w$-]+\s*:/,
    `Names need double quotes, as in '{"id": "1"}'. If your shell strips them, give - and pipe the JSON in.`,
  ],
  [/^\s*\{\s*'/, `JSON takes double quotes, as in '{"id": "1"}'.`],
  [/,\s*[}\]]/, "Take out the comma before the closing bracket."],
  [/[\u00A0\u200B\u202F]/, "It has a no-break or zero-width space; type it again with plain ones."],
  [/^@|\.json$/i, "To read a file, give - and add < FILE."],
];

/** A call's arguments, from the command line or `-`. */
export async function readArguments(given = "{}"): Promise<unknown> {
  const text = given === "-" ? await readInput() : given.replace(/^\uFEFF/, "");
  try {
    return parseArguments(text);
  } catch (error) {
    // The parser's message can go on to quote the text, which may hold a secret.
    const place = /at position \d+/.exec((error as Error).message);
    throw usageError(
      `The arguments are not valid JSON${place ? ` ${place}` : ""}`,
      MISHAPS.find(([sign]) => sign.test(text))?.[1] ?? `Quote one JSON object, as in '{"id": "1"}'.`,
    );
  }
}
