import type { Args, HttpBinding } from "@toolrail/schema-core";
import { refusal } from "@toolrail/schema-core/calls";
import { type HttpParameter, isTransportHeader } from "@toolrail/schema-core/http";
import { getArgument } from "./arguments.ts";
import { requireOneLine } from "./checks.ts";
import { isEmptyCollection, toPairs, toSegment } from "./styles.ts";
import { percentEncode, verbatim } from "./text.ts";

/** Headers by lower-case name. */
export type Headers = Record<string, string>;

/**
 * Builds a call's headers, without credentials. The binding's headers override arguments, and `extra` overrides both.
 */
export function buildHeaders(binding: HttpBinding, args: Args, extra: Headers = {}): Headers {
  const headers: Headers = binding.accept ? { accept: binding.accept } : {};
  const cookies: string[] = [];
  const set = (name: string, value: string) => {
    if (name.toLowerCase() === "cookie") cookies.push(value);
    else headers[name.toLowerCase()] = value;
  };
  for (const parameter of binding.parameters) {
    const { argument, name, in: place } = parameter;
    const value = getArgument(args, argument) ?? null;
    if (value === null || isEmptyCollection(value)) continue;
    if (place === "cookie") cookies.push(...toCookies(parameter, value));
    // Some documents list headers such as Content-Length as parameters, but only the transport may set them.
    if (place === "header" && !isTransportHeader(name)) {
      set(name, requireOneLine(toSegment(name, value, parameter, verbatim), argument));
    }
  }
  for (const [name, value] of Object.entries({ ...binding.headers, ...extra })) set(name, value);
  if (cookies.length > 0) headers.cookie = cookies.join("; ");
  return headers;
}

function toCookies(parameter: HttpParameter, value: unknown): string[] {
  const { argument, name, style } = parameter;
  const encode = (text: string) => {
    requireOneLine(text, argument);
    if (style !== "cookie") return percentEncode(text);
    if (text.includes(";")) throw refusal(argument, "holds a semicolon, which ends a cookie", "text without one");
    return text;
  };
  return toPairs(name, value, parameter, encode).map(
    ([key, text]) => `${key === name ? key : percentEncode(requireOneLine(key, argument))}=${text}`,
  );
}
