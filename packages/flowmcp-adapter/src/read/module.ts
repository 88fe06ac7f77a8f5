import { type Limits, SandboxError } from "@toolrail/sandbox";
import { checkFormat } from "@toolrail/schema-core";
import { jsonBytes } from "@toolrail/schema-core/calls";
import { invalidFile } from "@toolrail/schema-core/files";
import * as v from "valibot";
import { LIMITS } from "../limits.ts";
import { type CallSchema, withSchema } from "../sandbox/schema-sandbox.ts";

/** The limits for a module while it is being read. */
export const READING_LIMITS: Limits = { seconds: 5, megabytes: 128 };

const exported = v.object({ names: v.array(v.string()), main: v.optional(v.unknown()), list: v.optional(v.unknown()) });

/** A file, its text, and the limits under which it is run. */
export type Module = { file: string; source: string; limits: Limits };

/** Runs `use` with the module in a sandbox that has no network. Throws `INVALID_FILE`. */
export async function runModule<Result>(
  { file, source, limits }: Module,
  use: (callSchema: CallSchema) => Promise<Result>,
) {
  // QuickJS would take it for the end of the file, and lose any handlers after it.
  if (source.includes("\0")) throw invalidFile({ file, message: "holds a NUL character" });
  try {
    return await withSchema(source, { limits }, use);
  } catch (error) {
    if (!(error instanceof SandboxError)) throw error;
    const { message, thrown, line } = error;
    if (thrown === undefined) throw invalidFile({ file, message });
    throw invalidFile({
      file,
      line,
      message: `${message}: ${thrown.slice(0, 300)}`,
      ...findPasteMistake(source, thrown, line),
    });
  }
}

/** Recognises mistakes made by pasting code, for which QuickJS reports a misleading syntax error. */
function findPasteMistake(source: string, thrown: string, line = 1) {
  if (/^\s*```/.test(source)) return { line: 1, message: "has a Markdown fence; delete the lines that start with ```" };
  const isCurly = thrown === "unexpected character" && /[“”‘’]/.test(source.split("\n")[line - 1] ?? "");
  return isCurly && { message: "has curly quotes, as a word processor types them; use straight ones" };
}

/** The names that a module exports, with its `main` and its `list` as JSON. Throws `INVALID_FILE`. */
export async function readExports(module: Module): Promise<v.InferOutput<typeof exported>> {
  const found = await runModule(module, (callSchema) => callSchema("exports", {}, exported));
  if (jsonBytes(found) <= LIMITS.moduleBytes) return found;
  throw invalidFile({ file: module.file, message: `exports more than ${LIMITS.moduleBytes / 2 ** 20} MB` });
}

/** Checks the value at `path` in a module. Throws `INVALID_FILE`. */
export function checkPart<Format extends v.GenericSchema>(
  format: Format,
  file: string,
  path: string[],
  value: unknown,
) {
  return checkFormat(format, { file, value, lineOf: async () => undefined }, { path, value });
}
