import { isRecord } from "@toolrail/error-shape";
import { stringifyJson } from "@toolrail/schema-core";
import { refusal } from "@toolrail/schema-core/calls";
import type { HttpBody } from "@toolrail/schema-core/http";
import type { Payload } from "../media-type.ts";
import { baseMediaType, isFormType, isJsonType } from "../media-type.ts";
import { fromBase64 } from "./checks.ts";
import { toMultipart } from "./multipart.ts";
import { joinPairs, toPairs } from "./styles.ts";
import { toText } from "./text.ts";

/** Encodes `value` in the body's media type. If that is a range, such as `image/*`, `askedType` picks the type. */
export function encodeBody(body: HttpBody, value: unknown, askedType: string | undefined): Payload {
  const type = body.media_type.includes("*") ? (askedType ?? typeInRange(body, value)) : body.media_type;
  const path = body.argument ?? "body";
  if (body.binary) return { type, bytes: fromBase64(value, path) };
  if (isJsonType(type)) return { type, bytes: Buffer.from(stringifyJson(value)) };
  if (baseMediaType(type).startsWith("multipart/")) {
    if (!isRecord(value)) throw refusal(path, "is not an object", "an object with a key for each part");
    return toMultipart(body, value, type);
  }
  return { type, bytes: Buffer.from(toBodyText(body, value, type)) };
}

function typeInRange({ binary, media_type }: HttpBody, value: unknown): string {
  if (binary) return "application/octet-stream";
  return typeof value === "string" && !isJsonType(media_type) ? "text/plain; charset=utf-8" : "application/json";
}

function toBodyText(body: HttpBody, value: unknown, type: string): string {
  if (typeof value !== "object" || value === null) return toText(value);
  if (isFormType(type) && isRecord(value)) return toForm(body, value);
  if (Array.isArray(value) && /(nd-?json|jsonl|json-?lines)$/.test(baseMediaType(type))) {
    return value.map((line) => `${stringifyJson(line)}\n`).join("");
  }
  if (/[/+]xml$/.test(baseMediaType(type))) throw refusal(body.argument ?? "body", "is not text", "a string of XML");
  return stringifyJson(value);
}

function toForm({ encoding = {} }: HttpBody, fields: Record<string, unknown>): string {
  const pairs = Object.entries(fields).flatMap(([name, value]) => {
    const serialization = encoding[name] ?? {};
    const hasStyle =
      (serialization.style ?? serialization.explode ?? serialization.allow_reserved ?? serialization.media_type) !==
      undefined;
    // OpenAPI's default for an object that is given no style is JSON.
    return toPairs(name, value, !hasStyle && isRecord(value) ? { media_type: "application/json" } : serialization);
  });
  return joinPairs(pairs);
}
