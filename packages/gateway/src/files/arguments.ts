import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { isRecord, type SchemaView, viewSchema } from "@toolrail/error-shape";
import { type Args, isHttp, parseJson, type Tool } from "@toolrail/schema-core";
import type { Upload } from "@toolrail/schema-core/calls";
import { aroundExecutors } from "../pipeline/around-executors.ts";
import type { RequestContext } from "../pipeline/types.ts";
import { fileError, resolveFile } from "./access.ts";
import { holdsFile } from "./references.ts";

/** The largest file that can become a field's value. A file that is a whole body or a part is streamed, at any size. */
const MAX_INLINE_BYTES = 32 * 2 ** 20;

type LocalFile = { name: string; file: string; size: number; path: string };

/**
 * Replaces each `$file` and `$base64` with what its field takes. A streamed file becomes a line of text with its hash,
 * which is what the ledger and a person see. The returned context's executors get the bytes in its place.
 */
export async function expandFiles(context: RequestContext, tool: Tool, given: unknown) {
  const uploads = new Map<unknown, Upload>();
  const body = isHttp(tool) ? tool.binding.body : undefined;
  const hasFileParts = Object.values(body?.encoding ?? {}).some(({ file }) => file);
  const takesUpload = (path: string) =>
    body?.uploads?.some((field) =>
      body.argument ? path === `${body.argument}.${field}` : field === (body.renamed?.[path] ?? path),
    );

  async function stream(found: LocalFile): Promise<string> {
    const hash = createHash("sha256");
    for await (const chunk of createReadStream(found.file)) hash.update(chunk);
    const sha256 = hash.digest("hex");
    const label = `file: ${found.name}, ${found.size} bytes, SHA-256 ${sha256}`;
    uploads.set(label, { size: found.size, filename: found.name, open: () => readUnchanged(found, sha256) });
    return label;
  }

  async function expand(value: unknown, view: SchemaView, path: string): Promise<unknown> {
    if (!holdsFile(value)) return value;
    if (Array.isArray(value))
      return Promise.all(value.map((item, index) => expand(item, view.child(index), `${path}[${index}]`)));
    if (!isRecord(value)) return value;
    const isPart = hasFileParts && ["filename", "base64"].every((key) => view.keys().includes(key));
    const { $file, $base64, ...rest } = value;
    const isAlone = isPart || Object.keys(value).length === 1;
    if (isAlone && $base64 !== undefined) {
      const base64 = (await bytesToEncode($base64, path)).toString("base64");
      return isPart ? { filename: "file", ...rest, base64 } : base64;
    }
    if (isAlone && $file !== undefined) {
      const found = await findFile(context, $file, path);
      if (isPart) return { filename: found.name, ...rest, base64: await stream(found) };
      const isStreamed = body?.binary ? path === body.argument : hasFileParts && path.endsWith(".base64");
      return isStreamed || takesUpload(path) ? stream(found) : toFieldValue(await readWhole(found), view, path);
    }
    const fields = Object.entries(value).map(async ([key, child]) => [
      key,
      await expand(child, view.child(key), path ? `${path}.${key}` : key),
    ]);
    return Object.fromEntries(await Promise.all(fields));
  }

  async function bytesToEncode(value: unknown, path: string): Promise<Buffer> {
    if (typeof value === "string") return Buffer.from(value);
    if (isRecord(value) && "$file" in value) return readWhole(await findFile(context, value.$file, path));
    throw fileError(path, "has a $base64 that is not text", 'Give it text, or { "$file": PATH }.');
  }

  function withUploads(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(withUploads);
    if (!isRecord(value)) return uploads.get(value) ?? value;
    return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, withUploads(child)]));
  }

  const args = await expand(parseIfText(given), viewSchema(tool.input), "");
  context.secrets.notePayload(tool, "input", args);
  if (uploads.size === 0) return { context, args };
  return {
    args,
    context: aroundExecutors(context, tool, (executor) => ({
      execute: (sent, values, options) => executor.execute(sent, withUploads(values) as Args, options),
      preview: (sent, values, options) => executor.preview(sent, withUploads(values) as Args, options),
    })),
  };
}

function parseIfText(args: unknown): unknown {
  try {
    return typeof args === "string" ? parseJson(args, BigInt) : args;
  } catch {
    // The check of the arguments explains what is wrong with them.
    return args;
  }
}

async function findFile(context: RequestContext, written: unknown, path: string): Promise<LocalFile> {
  const file = await resolveFile(context, written, path);
  const stats = await stat(file).catch(() => undefined);
  if (!stats?.isFile()) throw fileError(path, `names ${written}, which ${stats ? "is not a file" : "does not exist"}`);
  return { name: basename(String(written)), file, size: stats.size, path };
}

function readWhole({ file, size, path }: LocalFile): Promise<Buffer> {
  if (size <= MAX_INLINE_BYTES) return readFile(file);
  const problem = `cannot hold a file of over ${MAX_INLINE_BYTES / 2 ** 20} MB, because it is a field and not an upload`;
  throw fileError(path, problem, "Use a tool that takes the file as its body or as a multipart part.");
}

function toFieldValue(bytes: Buffer, { schemas, types }: SchemaView, path: string): string {
  const isBase64 = schemas.some(
    ({ contentEncoding, format, description }) =>
      format === "byte" || /base-?64/i.test([contentEncoding, format, description].join()),
  );
  if (isBase64) return bytes.toString("base64");
  // A field that is not text takes JSON text, in which a byte order mark would be an error.
  if (isUtf8(bytes)) return new TextDecoder("utf-8", { ignoreBOM: types.includes("string") }).decode(bytes);
  if (schemas.length === 0 && !/[.[]/.test(path)) {
    const fix =
      "Check its name. If the document leaves it out, ask a person to add it under params, with format: binary.";
    throw fileError(path, "is not an argument that is known to take a file", fix);
  }
  const nextStep = 'If the field takes base64, give { "$base64": { "$file": PATH } }.';
  throw fileError(path, "takes text, but the file is not UTF-8", nextStep);
}

/** Holds the last chunk back until the hash is known, so that an API never gets the whole of a file that has changed. */
async function* readUnchanged({ file, name, size }: LocalFile, sha256: string): AsyncIterable<Buffer> {
  const hash = createHash("sha256");
  let last: Buffer | undefined;
  for await (const chunk of size > 0 ? createReadStream(file, { end: size - 1 }) : []) {
    if (last) yield last;
    hash.update(chunk);
    last = chunk;
  }
  if (hash.digest("hex") !== sha256)
    throw Object.assign(new Error(`${name} has changed`), { code: "ERR_FILE_CHANGED" });
  if (last) yield last;
}
