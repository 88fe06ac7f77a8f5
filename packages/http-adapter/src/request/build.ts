import { ToolrailError } from "@toolrail/error-shape";
import type { Args, HttpBinding } from "@toolrail/schema-core";
import { bodyValue } from "./arguments.ts";
import { encodeBody } from "./body.ts";
import { buildHeaders, type Headers } from "./headers.ts";
import { buildUrl, type QueryOptions } from "./url.ts";

export type HttpRequest = { method: string; url: URL; headers: Headers; body?: Buffer };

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
  const headers = { ...COMMON_HEADERS, ...buildHeaders(binding, args, extra.headers) };
  const value = bodyValue(binding, args);
  if (!binding.body || value === undefined) return { method: binding.method, url, headers };
  const { type, bytes } = encodeBody(binding.body, value, headers["content-type"]);
  return { method: binding.method, url, headers: { ...headers, "content-type": type }, body: bytes };
}
