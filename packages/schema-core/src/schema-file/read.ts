import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { checkFormat } from "../files/check-format.ts";
import type { Document } from "../files/document.ts";
import { type SchemaFile, schemaFile } from "./format.ts";

/** The keys of a schema file whose value is the path of a document to take tools from. */
export const DOCUMENT_KEYS = ["openapi", "flowmcp"] as const;

/** Checks a parsed schema file, and makes its paths absolute. Throws `INVALID_FILE` with the line at fault. */
export async function readSchemaFile(document: Document): Promise<SchemaFile> {
  const { mcp, tls, ...rest } = await checkFormat(schemaFile, document);
  const absolute = (path: string) => resolvePath(path, dirname(document.file));
  return {
    ...rest,
    ...Object.fromEntries(DOCUMENT_KEYS.flatMap((key) => (rest[key] ? [[key, absolute(rest[key])]] : []))),
    ...(mcp && { mcp: "url" in mcp ? mcp : { ...mcp, cwd: absolute(mcp.cwd) } }),
    ...(tls && { tls: Object.fromEntries(Object.entries(tls).map(([key, path]) => [key, absolute(path)])) }),
  };
}

/** A path as a person writes it in a file: relative to that file's folder, or starting with `~`. */
export function resolvePath(path: string, folder: string): string {
  return resolve(folder, path.replace(/^~(?=$|[/\\])/, homedir));
}
