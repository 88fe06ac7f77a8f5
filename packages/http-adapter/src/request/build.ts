import { isRecord, ToolrailError } from "@toolrail/error-shape";
import { type Args, type HttpBinding, stringifyJson } from "@toolrail/schema-core";
import { isUpload, refusal } from "@toolrail/schema-core/calls";
import { type HttpBody, isJsonPatch } from "@toolrail/schema-core/http";
import { baseMediaType, isFormType, isJsonType, type Payload } from "../media-type.ts";
import { bodyValue } from "./arguments.ts";
import { toContent } from "./checks.ts";
import type { Content } from "./content.ts";
import { buildHeaders, type Headers } from "./headers.ts";
import { toMultipart } from "./multipart.ts";
import { joinPairs, toPairs } from "./styles.ts";
import { toText } from "./text.ts";
import { buildUrl, type QueryOptions } from "./url.ts";

export type HttpRequest = { method: string; url: URL; headers: Headers; body?: Content };

/** The headers that every request has, even after a redirect to another origin. */
export const COMMON_HEADERS: Headers = {
  "user-agent": "toolrail",
  accept: "application/json, */*;q=0.8",
  "accept-encoding": "gzip, deflate, br",
};

/** Builds the request for a call, without credentials. Throws `INVALID_ARGUMENT` for a value that cannot be sent. */
export function buildRequest(
  binding: HttpBinding,
  args: Args,
  extra: QueryOptions & { headers?: Headers } = {},
): HttpRequest {
  if (!binding.base_url) {
    throw new ToolrailError("TOOL_DISABLED", "This tool has no base URL", "Ask a person to set base_url for this API.");
  }
  const url = buildUrl(binding, args, extra);
  const headers = Object.assign({}, COMMON_HEADERS, buildHeaders(binding, args, extra.headers));
  const value = bodyValue(binding, args);
  if (!binding.body || value === undefined) return { method: binding.method, url, headers };
  const { type, bytes } = encodeBody(binding.body, value, headers["content-type"]);
  return { method: binding.method, url, headers: { ...headers, "content-type": type }, body: bytes };
}

function encodeBody(body: HttpBody, value: unknown, askedType: string | undefined): Payload {
  const type = chooseMediaType(body, value, askedType);
  const path = body.argument ?? "body";
  if (body.binary) return { type, bytes: toContent(value, path) };
  if (isJsonType(type)) return { type, bytes: Buffer.from(stringifyJson(value)) };
  if (baseMediaType(type).startsWith("multipart/")) {
    if (!isRecord(value)) throw refusal(path, "is not an object", "an object with a key for each part");
    return toMultipart(body, value, type);
  }
  return { type, bytes: Buffer.from(toBodyText(body, value, type)) };
}

/** `askedType` picks among the body's media types, or within a range such as `image/*`. Otherwise the value does. */
function chooseMediaType(body: HttpBody, value: unknown, askedType: string | undefined): string {
  const { media_type, alternatives = [] } = body;
  if (isRecord(value) && body.uploads?.some((field) => isUpload(value[field]))) return "multipart/form-data";
  if (media_type.includes("*")) return askedType ?? typeInRange(body, value);
  if (askedType && [media_type, ...alternatives].includes(askedType)) return askedType;
  const isOperations = Array.isArray(value) && value.every((item) => isRecord(item) && "op" in item);
  return (isOperations && alternatives.find(isJsonPatch)) || media_type;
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
