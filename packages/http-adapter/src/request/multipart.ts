import { randomUUID } from "node:crypto";
import { isRecord } from "@toolrail/error-shape";
import { stringifyJson } from "@toolrail/schema-core";
import { isUpload, refusal } from "@toolrail/schema-core/calls";
import type { HttpBody, Serialization } from "@toolrail/schema-core/http";
import type { Payload } from "../media-type.ts";
import { isJsonType } from "../media-type.ts";
import { pathOfField } from "./arguments.ts";
import { requireOneLine, toContent } from "./checks.ts";
import { type Content, joinContent } from "./content.ts";
import { toPairs } from "./styles.ts";
import { percentEncode, toText, verbatim } from "./text.ts";

type Part = { name: string; content: string | Content; filename?: string; type?: string };

const EXPECTED_FILE = '{ "$file": PATH }, { filename, text } or { filename, base64 }';

/**
 * Encodes a multipart body. `FormData` is not used, because it cannot give a part a media type without making it a
 * file.
 */
export function toMultipart(body: HttpBody, fields: Record<string, unknown>, type: string): Payload {
  const parts = Object.entries(fields).flatMap(([name, value]) => {
    const serialization = body.encoding?.[name] ?? {};
    if (isUpload(value)) return [filePart(name, { filename: value.filename, base64: value }, serialization, name)];
    if (!serialization.file) return fieldParts(name, value, serialization);
    const path = pathOfField(body, name);
    if (!Array.isArray(value)) return value === null ? [] : [filePart(name, value, serialization, path)];
    return value.map((file, index) => filePart(name, file, serialization, `${path}[${index}]`));
  });
  const boundary = `toolrail-${randomUUID()}`;
  const pieces = parts.flatMap((part) => [`--${boundary}\r\n${partHeaders(part)}\r\n`, part.content, "\r\n"]);
  return {
    type: `${type.replace(/;\s*boundary=[^;]*/i, "")}; boundary=${boundary}`,
    bytes: joinContent([...pieces, `--${boundary}--\r\n`]),
  };
}

function fieldParts(name: string, value: unknown, serialization: Serialization): Part[] {
  if (serialization.style !== undefined || serialization.explode !== undefined) {
    return toPairs(name, value, serialization, verbatim).map(([key, content]) => ({ name: key, content }));
  }
  const type = singleType(serialization);
  if (type && isJsonType(type)) return [{ name, type, content: stringifyJson(value) }];
  return [value].flat().map((item) => ({
    name,
    type: typeof item === "object" && item !== null ? "application/json" : type,
    content: toText(item),
  }));
}

function filePart(name: string, file: unknown, serialization: Serialization, path: string): Part {
  if (!isRecord(file) || (file.text === undefined) === (file.base64 === undefined)) {
    throw refusal(path, "must hold the file's content once, as text or as base64", EXPECTED_FILE);
  }
  return {
    name,
    filename: toText(file.filename) || name,
    type:
      requireOneLine(toText(file.content_type), `${path}.content_type`) ||
      (singleType(serialization) ?? "application/octet-stream"),
    content: file.base64 === undefined ? toText(file.text) : toContent(file.base64, `${path}.base64`),
  };
}

/** The first type that an encoding lists, unless it is a range. */
function singleType({ media_type }: Serialization): string | undefined {
  const first = media_type?.split(",")[0]?.trim();
  return first?.includes("*") ? undefined : first;
}

function partHeaders({ name, filename, type }: Part): string {
  const quoted = (text: string) => `"${text.replace(/["\\\r\n]/g, percentEncode)}"`;
  const file = filename === undefined ? "" : `; filename=${quoted(filename)}`;
  const disposition = `Content-Disposition: form-data; name=${quoted(name)}${file}\r\n`;
  return type ? `${disposition}Content-Type: ${type}\r\n` : disposition;
}
