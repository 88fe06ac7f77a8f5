import { isRecord } from "@toolrail/error-shape";
import type { Document } from "@toolrail/schema-core";
import { invalidFile, problemAt } from "@toolrail/schema-core/files";
import { type Json, textOf } from "../values.ts";

const VERSION = /^v?\d+(\.[\dx]+)*(-\w+)?$/i;

/** Whether a parsed file is an OpenAPI document, and not a schema file that points to one. */
export function isOpenApi(value: unknown): boolean {
  return isRecord(value) && ("swagger" in value || VERSION.test(textOf(value.openapi)));
}

/** The root of a document that can be used. Throws `INVALID_FILE` for any other. */
export async function usableRoot(document: Document): Promise<Json> {
  const { file, value } = document;
  if (!isRecord(value) || !("swagger" in value || "openapi" in value)) {
    throw invalidFile({ file, message: "is not an OpenAPI document: it has no openapi or swagger version" });
  }
  const refuse = async (key: string, message: string) => invalidFile(await problemAt(document, [key], message));
  const key = "openapi" in value ? "openapi" : "swagger";
  if (!isOpenApi(value) || !/^v?[23](\.|$)/i.test(textOf(value[key]))) {
    throw await refuse(key, "must be a version that can be read: 2.0, 3.0, 3.1 or 3.2");
  }
  if (!isRecord(value.paths ?? {})) throw await refuse("paths", "must be a mapping of paths to operations");
  return value;
}

export const isSwagger = (root: Json) => /^v?2/i.test(textOf(root.openapi ?? root.swagger));

/** Whether a document's schemas are JSON Schema 2020-12, as from 3.1 on. */
export const hasModernSchemas = (root: Json) => /^v?3\.[1-9]/i.test(textOf(root.openapi));
