import { isUtf8 } from "node:buffer";
import {
  type Args,
  type Credentials,
  createMasker,
  type HttpTool,
  MASK,
  type Masker,
  parseJson,
} from "@toolrail/schema-core";
import { concealedArguments, isLongSecret } from "@toolrail/schema-core/calls";
import { attachCredentials, readCredentials } from "./auth/credentials.ts";
import { isJsonType } from "./media-type.ts";
import { buildRequest } from "./request/build.ts";
import type { Content } from "./request/content.ts";
import { percentEncode } from "./request/text.ts";

/** A request as it would be sent. `body` is parsed if it is JSON, text if it is text, and else `{ bytes }`. */
export type RequestPreview = { method: string; url: string; headers: Record<string, string>; body?: unknown };

/** Builds the request for a call, with a mask in place of each credential. */
export function previewRequest(tool: HttpTool, args: Args, credentials: Credentials): RequestPreview {
  const { binding } = tool;
  const found = readCredentials(binding.auth, credentials);
  // The rest of the request comes from the tool and the caller. Masking a short secret in text that they already know
  // would reveal it.
  const masker = createMasker(found.flatMap(({ secrets }) => secrets).filter(isLongSecret));
  const masks = found.map((credential) => ({ ...credential, value: MASK }));
  const { method, url, headers, body } = attachCredentials(
    buildRequest(binding, args, { concealed: concealedArguments(tool) }),
    masks,
  );
  return {
    method,
    url: masker.text(url.href.replaceAll(percentEncode(MASK), MASK)),
    headers: masker.json(headers) as Record<string, string>,
    ...(body && { body: showBody(body, !binding.body?.binary && isJsonType(headers["content-type"] ?? ""), masker) }),
  };
}

function showBody(body: Content, isJson: boolean, masker: Masker): unknown {
  if (!Buffer.isBuffer(body)) return { bytes: body.size };
  if (isJson) return masker.json(parseJson(body.toString()));
  return isUtf8(body) ? masker.text(body.toString()) : { bytes: body.length };
}
