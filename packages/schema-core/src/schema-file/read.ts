import { homedir } from "node:os";
import { dirname, resolve } from "node:path";
import { isRecord } from "@toolrail/error-shape";
import * as v from "valibot";
import type { Adapter } from "../adapter.ts";
import { checkFormat } from "../files/check-format.ts";
import type { Document } from "../files/document.ts";
import { strictMapping } from "../files/fields.ts";
import { text } from "./field-formats.ts";
import { commonKeys, type SchemaFile } from "./format.ts";

/** Checks a parsed schema file, and makes its paths absolute. Throws `INVALID_FILE` with the line of the error. */
export async function readSchemaFile(document: Document, adapters: readonly Adapter[] = []): Promise<SchemaFile> {
  const keys: v.ObjectEntries = { ...commonKeys };
  for (const { key, format = text, settings } of adapters) Object.assign(keys, { [key]: v.optional(format) }, settings);
  const file = await checkFormat(strictMapping(keys), document);
  for (const [key, field] of findPaths(file, adapters)) {
    const holder = field ? (file[key] as Record<string, unknown>) : file;
    holder[field ?? key] = resolvePath(String(holder[field ?? key]), dirname(document.file));
  }
  return file as SchemaFile;
}

/** Where a checked schema file holds paths: under a key, or under one field of a key. */
export function findPaths(file: object, adapters: readonly Adapter[]): [key: string, field?: string][] {
  const holders: Pick<Adapter, "key" | "pathFields">[] = [
    { key: "tls", pathFields: ["ca", "cert", "key"] },
    ...adapters,
    ...adapters.flatMap(({ pathSettings = [] }) => pathSettings.map((key) => ({ key }))),
  ];
  return holders.flatMap(({ key, pathFields = [] }): [string, string?][] => {
    const value = Reflect.get(file, key);
    if (typeof value === "string") return [[key]];
    return pathFields.filter((field) => isRecord(value) && value[field] !== undefined).map((field) => [key, field]);
  });
}

/** The adapter that a schema file takes its tools from, and the path of the document if its key names one. */
export function findAdapter(service: object, adapters: readonly Adapter[]): { adapter?: Adapter; path?: string } {
  const adapter = adapters.find(({ key }) => Reflect.get(service, key));
  const value = adapter && Reflect.get(service, adapter.key);
  return { adapter, path: typeof value === "string" ? value : undefined };
}

/** Whether a location is an http or https URL, and not a path. */
export const isUrl = (location: string) => /^https?:\/\//i.test(location);

/** A path as a person writes it in a file: relative to that file's folder, or starting with `~`. */
export function resolvePath(path: string, folder: string): string {
  return resolve(folder, path.replace(/^~(?=$|[/\\])/, homedir));
}
