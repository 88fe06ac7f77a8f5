import { isFormType, isJsonType } from "../media-type.ts";
import type { HttpRequest } from "../request/build.ts";
import { percentEncode } from "../request/text.ts";

/** Replaces each occurrence of `name` in a request with `value`, escaped for its position. The origin cannot change. */
export function fillPlaceholder(request: HttpRequest, { name, value }: { name: string; value: string }): HttpRequest {
  const fill = (text: string, written: string) => text.split(name).join(written);
  const { url, headers, body } = request;
  return {
    ...request,
    url: new URL(url.origin + fill(url.pathname + url.search, percentEncode(value))),
    headers: Object.fromEntries(Object.entries(headers).map(([header, text]) => [header, fill(text, value)])),
    ...(body && { body: Buffer.from(fill(body.toString(), inBody(value, headers["content-type"] ?? ""))) }),
  };
}

function inBody(value: string, contentType: string): string {
  if (isJsonType(contentType)) return JSON.stringify(value).slice(1, -1);
  return isFormType(contentType) ? percentEncode(value) : value;
}
